-- EXISTS
SELECT id FROM a WHERE EXISTS (SELECT FROM bag WHERE bag.k = a.k);
SELECT k, x FROM bag WHERE NOT EXISTS (SELECT 1 / 0 FROM line l WHERE l.a_id = bag.k AND l.x > 0 LIMIT 1);
SELECT id, EXISTS (SELECT FROM b WHERE b.n = a.n AND b.c = a.c) FROM a;
SELECT id FROM a WHERE k = 1 OR NOT EXISTS (SELECT FROM b WHERE b.k IS NOT DISTINCT FROM a.k);
SELECT a_id, pos FROM line l WHERE EXISTS (SELECT FROM line o WHERE o.a_id = l.a_id AND o.b_id <> l.b_id);
SELECT k, x FROM bag l WHERE NOT EXISTS (SELECT FROM bag o WHERE o.k = l.k AND o.x > l.x);
SELECT id, EXISTS (SELECT FROM b WHERE b.k = a.k AND b.n <= a.d AND flag) AS c1, EXISTS (SELECT FROM b WHERE b.n <> a.n) AS c2 FROM a;
SELECT id FROM a WHERE EXISTS (SELECT FROM bag WHERE bag.s = a.s AND bag.x > a.k AND bag.k < a.id);
SELECT id FROM a WHERE EXISTS (SELECT FROM line WHERE a_id = a.id GROUP BY b_id HAVING count(*) > 1);
SELECT id FROM a WHERE EXISTS (SELECT FROM line WHERE a_id = a.k HAVING count(*) = 0);
SELECT id FROM a WHERE EXISTS (SELECT FROM bag WHERE bag.k = a.k OFFSET 1);

-- IN, ANY and ALL, with NULLs on either side
SELECT id FROM a WHERE k NOT IN (SELECT x FROM bag WHERE bag.s = a.s);
SELECT id, k IN (SELECT x FROM bag WHERE bag.k = a.id) AS c1, d NOT IN (SELECT n FROM b WHERE b.id <> a.id) AS c2 FROM a;
SELECT id, k > ALL (SELECT x FROM bag WHERE bag.k = a.id) AS c1, n <> ANY (SELECT d FROM line WHERE a_id = a.k) AS c2 FROM a;
SELECT id FROM a WHERE d >= ALL (SELECT d FROM line WHERE b_id = a.k) OR k IN (SELECT count(*) FROM bag WHERE x = a.id);
SELECT id, (k, s) IN (SELECT k, s FROM bag) AS c1, (id, k) NOT IN (SELECT x, b_id FROM line WHERE pos <> a.id) AS c2 FROM a;
SELECT id FROM a WHERE (k, s, n) NOT IN (SELECT k, s, d FROM b);
SELECT id, (k, id) < ANY (SELECT k, x FROM bag) AS c1, (k, s) <> ANY (SELECT k, s FROM bag) AS c2, s LIKE ANY (SELECT s FROM bag) AS c3 FROM a;
SELECT id, (k, id) = (SELECT min(b_id), max(x) FROM line WHERE a_id = a.id) FROM a;

-- Scalar subqueries, and the count of no rows
SELECT id, (SELECT count(*) FROM bag WHERE bag.k = a.k) AS c1, (SELECT sum(x) FROM bag WHERE bag.k = a.k) AS c2 FROM a;
SELECT id FROM a WHERE (SELECT count(*) FROM line WHERE a_id = a.id) = 0;
SELECT id, (SELECT count(x) + a.id FROM bag WHERE bag.k < a.k OR a.k IS NULL HAVING count(*) <> 1) FROM a;
SELECT a_id, pos, (SELECT s || pos FROM a WHERE id = a_id) FROM line;
SELECT a_id, pos FROM line l WHERE d < (SELECT 1.5 * avg(d) FROM line WHERE a_id = l.a_id);
SELECT id, (SELECT x FROM bag WHERE bag.k = a.k ORDER BY x DESC LIMIT 1) FROM a;
SELECT id, (SELECT max(x) FROM line WHERE a_id = a.id + 1 AND d = a.d) FROM a;

-- Outer values that are equal and yet differ
SELECT id, (SELECT sum(x * a.n) FROM line WHERE pos = 1) AS c1, (SELECT max(a.n::text || b.id) FROM b WHERE b.n = a.n) AS c2 FROM a;
SELECT id, (SELECT count(*) FROM b WHERE b.d = a.d) AS c1, (SELECT count(*) FROM b WHERE b.f = a.f) AS c2, (SELECT count(*) FROM b WHERE b.c = a.c) AS c3 FROM a;
SELECT id, (SELECT min(o.span::text || i.id) FROM b i WHERE i.span = o.span) FROM b o;

-- Errors belong to the rows that reach them
SELECT id, (SELECT x FROM bag WHERE bag.k = a.k) FROM a WHERE id = 1;
SELECT id, CASE WHEN (SELECT count(*) FROM bag WHERE bag.k = a.k) < 2 THEN (SELECT x FROM bag WHERE bag.k = a.k) END FROM a;
SELECT id, (SELECT sum(10 / x) FROM line WHERE a_id = a.id) FROM a WHERE k = 1;
SELECT id, CASE WHEN k <> 0 THEN (SELECT sum(x / a.k) FROM line WHERE a_id = a.id) END FROM a;
SELECT id, CASE WHEN k = 2 AND id = 1 THEN (SELECT sum(10 / x) FROM line) END FROM a;

-- Depth, and every clause
SELECT id FROM a WHERE EXISTS (SELECT FROM line l WHERE a_id = a.id AND NOT EXISTS (SELECT FROM b WHERE b.id = l.b_id AND b.k > a.k));
SELECT id, (SELECT (SELECT count(*) FROM bag WHERE bag.k = max(l.x) AND bag.x <> a.k) FROM line l WHERE a_id = a.id) FROM a;
SELECT k, (SELECT count(*) FROM line WHERE x < count(bag.x)) FROM bag GROUP BY k HAVING EXISTS (SELECT FROM a WHERE a.k = bag.k AND a.id <= sum(bag.x));
SELECT sum((SELECT count(*) FROM bag WHERE bag.k = a.k)) AS c0, count(*) FILTER (WHERE id IN (SELECT b_id FROM line WHERE a_id = a.k)) AS c1 FROM a;
SELECT a.id, b.id AS other FROM a JOIN b ON b.k = (SELECT max(x) FROM line WHERE a_id = a.id AND b_id = b.id);
SELECT a.id, b.id AS other FROM a LEFT JOIN b ON b.k = a.k AND EXISTS (SELECT FROM line WHERE a_id = a.id AND b_id = b.id);
SELECT a.id, b.id AS other FROM a RIGHT JOIN b ON b.k = a.k AND a.id NOT IN (SELECT x FROM bag);
SELECT a.id, bag.x FROM a FULL JOIN bag ON bag.k = a.k AND bag.x < (SELECT count(*) FROM line WHERE a_id = a.id);
SELECT id, (WITH mine AS (SELECT x FROM bag WHERE bag.k = a.k) SELECT count(*) FROM line WHERE x IN (SELECT x FROM mine)) FROM a;

-- Operators within a subquery
SELECT id, (SELECT count(*) FROM (SELECT x FROM bag WHERE bag.k = a.k UNION SELECT x FROM line WHERE a_id = a.id UNION SELECT 1) u) FROM a;
SELECT id, (SELECT sum(x) FROM (SELECT x FROM bag EXCEPT ALL SELECT x FROM line WHERE a_id = a.k) u) FROM a;
SELECT id, (SELECT count(*) FROM (SELECT x FROM bag WHERE bag.k = a.k INTERSECT SELECT x FROM line WHERE pos < a.id) u) FROM a;
SELECT id, (SELECT count(b.id) || '/' || count(*) FROM line l LEFT JOIN b ON b.id = l.b_id AND b.k = a.k WHERE a_id = a.id) FROM a;
SELECT id, (SELECT count(*) FROM (SELECT x FROM bag WHERE bag.k = a.k) l FULL JOIN line r ON l.x = r.x AND r.pos = a.id) FROM a;

-- LATERAL
SELECT id, twice, more FROM a, LATERAL (SELECT k * 2 AS twice) t, LATERAL (SELECT twice + 1 AS more WHERE twice > 2) u;
SELECT k, v FROM bag, LATERAL (VALUES (k), (x), (7)) t (v);
SELECT id, n.* FROM a CROSS JOIN LATERAL (SELECT count(*), max(x) FROM line WHERE a_id = a.k) n;
SELECT bag.k, top.* FROM bag, LATERAL (SELECT a_id, pos FROM line WHERE b_id = bag.k ORDER BY x, a_id, pos LIMIT 2) top;
SELECT id, l.* FROM a LEFT JOIN LATERAL (SELECT 1 AS one, x + a.id AS total FROM bag WHERE bag.k = a.k) l ON total > 3;
SELECT id, l.* FROM a LEFT JOIN LATERAL (SELECT count(*) AS rows FROM bag WHERE bag.k = a.k) l ON l.rows <> id;
SELECT id, g.* FROM a JOIN LATERAL (SELECT b_id, count(*) FROM line WHERE a_id = a.k GROUP BY ROLLUP (b_id)) g ON true;
SELECT a.id, b.id AS other, l.x FROM a, b LEFT JOIN LATERAL (SELECT DISTINCT x FROM line WHERE a_id = a.id AND b_id = b.id) l ON l.x <> b.k;
SELECT id, (SELECT sum(v) FROM bag, LATERAL (SELECT max(x) + a.id AS v FROM line WHERE a_id = bag.k) m WHERE bag.x = a.k) FROM a;
SELECT id, w.* FROM a, LATERAL (SELECT x, rank() OVER (ORDER BY x), sum(x + a.id) OVER (PARTITION BY pos) FROM line WHERE b_id = a.k) w;
SELECT id, o.* FROM a LEFT JOIN LATERAL (SELECT DISTINCT ON (pos) pos, x FROM line WHERE x > a.k ORDER BY pos, x) o ON true;
SELECT id, ARRAY(SELECT x FROM bag WHERE bag.k = a.k ORDER BY x DESC) FROM a;
SELECT id FROM a WHERE EXISTS (SELECT FROM bag, generate_series(1, bag.x) g WHERE bag.k = a.k AND g = a.id);
SELECT id, (WITH RECURSIVE r AS (SELECT a.k AS k UNION SELECT x FROM bag JOIN r USING (k)) SELECT count(*) FROM r) FROM a;

-- A comparison with the extreme of all rows
SELECT id, EXISTS (SELECT FROM bag WHERE x < a.k) FROM a;
SELECT id FROM a WHERE NOT EXISTS (SELECT FROM line WHERE line.d >= a.n AND a.k > 0);
SELECT id FROM a WHERE k <= ALL (SELECT x FROM bag);

-- NULLs in a list that can fail
SELECT id, k IN (SELECT x + 1 FROM bag WHERE bag.s = a.s) FROM a WHERE (id, k) NOT IN (SELECT x * 2, k FROM bag);
