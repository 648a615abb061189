-- Joins on one key or another
SELECT a.id, bag.x FROM a JOIN bag ON bag.k = a.k OR bag.x = a.id;
SELECT l.k, r.x FROM bag l JOIN bag r ON l.k IN (r.k, r.x) OR (l.s = r.s AND r.x > 0);
SELECT a.id, count(*) FROM a JOIN b ON a.n = b.n OR a.k IS NOT DISTINCT FROM b.k JOIN line ON line.a_id = a.id GROUP BY a.id;
SELECT id, (SELECT count(*) FROM bag WHERE bag.k = a.k OR bag.x = a.id) FROM a;
WITH RECURSIVE near (n) AS (SELECT k FROM a UNION SELECT CASE WHEN k = n THEN x ELSE k END FROM near JOIN bag ON n IN (k, x)) SELECT n FROM near;
