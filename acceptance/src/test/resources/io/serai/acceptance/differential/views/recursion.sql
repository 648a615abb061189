-- Few values in bag make a graph that is full of cycles.
closure: WITH RECURSIVE r (k, x) AS (SELECT k::int, x FROM bag UNION SELECT r.k, bag.x FROM r JOIN bag ON r.x = bag.k) SELECT * FROM r;
SELECT k, count(*) FROM closure GROUP BY k;
WITH RECURSIVE r (k, x) AS (SELECT k::int, x FROM bag UNION SELECT bag.k, r.x FROM bag JOIN r ON bag.x = r.k) SELECT * FROM r WHERE k = x;
WITH RECURSIVE r AS (SELECT id FROM a WHERE k = 1 UNION SELECT b_id FROM r, line WHERE a_id = r.id) SELECT * FROM r;
WITH RECURSIVE r AS (SELECT id, 0 AS hops FROM a WHERE k = 1 UNION SELECT b_id, hops + 1 FROM r, line WHERE a_id = r.id AND hops < 4)
SELECT id, min(hops) FROM r GROUP BY id;
WITH RECURSIVE r AS (SELECT id, id::text AS path FROM a WHERE k < 2 UNION ALL SELECT a.id, path || '/' || a.id FROM a JOIN r ON a.k = r.id AND a.id > r.id) SELECT * FROM r;
WITH RECURSIVE r AS (SELECT x, ARRAY[x] AS seen FROM bag WHERE k = 1 UNION ALL SELECT a.k, seen || a.k FROM r JOIN a ON a.id = r.x WHERE a.k <> ALL (seen)) SELECT * FROM r;
WITH RECURSIVE r AS (SELECT x FROM bag UNION ALL SELECT x - 1 FROM r WHERE x > 0) SELECT x, count(*) FROM r GROUP BY x;
WITH RECURSIVE r AS (SELECT 1 AS id UNION SELECT a.k FROM r LEFT JOIN a ON a.id = r.id) SELECT * FROM r;
WITH RECURSIVE r AS (SELECT id FROM a WHERE id < 3 UNION SELECT id + 1 FROM r WHERE id < 12 AND NOT EXISTS (SELECT FROM b WHERE b.k = r.id)) SELECT * FROM r;
WITH RECURSIVE r AS (SELECT min(id) AS id FROM a UNION ALL SELECT (SELECT min(id) FROM a WHERE a.id > r.id) FROM r WHERE id IS NOT NULL) SELECT * FROM r;
WITH RECURSIVE r AS (SELECT 2 AS id UNION SELECT n.x FROM r, LATERAL (SELECT x FROM bag WHERE k = r.id ORDER BY x LIMIT 2) n) SELECT * FROM r;
WITH RECURSIVE r AS (SELECT k FROM a UNION ALL SELECT DISTINCT k / 2 FROM r WHERE k > 0) SELECT * FROM r;
WITH RECURSIVE r AS (SELECT k, 1::bigint AS place FROM a UNION ALL SELECT k - 1, rank() OVER (ORDER BY k) FROM r WHERE k > 0) SELECT * FROM r;
WITH RECURSIVE r AS (SELECT 1.0 AS n UNION SELECT n * 1.0 FROM r, bag WHERE bag.k = n) SELECT * FROM r;
WITH RECURSIVE r AS (SELECT id FROM a WHERE id = 1 UNION SELECT 6 / x FROM r JOIN bag ON k = id) SELECT * FROM r;
SELECT id, (WITH RECURSIVE r AS (SELECT a.k UNION SELECT x FROM r JOIN bag USING (k) WHERE x <> a.id) SELECT count(*) FROM r) FROM a;
SELECT a.id, up.x FROM a, LATERAL (WITH RECURSIVE r AS (SELECT x FROM bag WHERE k = a.k UNION SELECT bag.x FROM r JOIN bag ON k = r.x) TABLE r) up;
WITH RECURSIVE outer_r AS (SELECT 1 AS k UNION SELECT x FROM outer_r JOIN inner_r USING (k)),
  inner_r (k, x) AS (SELECT k::int, x FROM bag UNION SELECT k, x + 1 FROM inner_r WHERE x < 2)
SELECT * FROM outer_r o1 JOIN outer_r o2 USING (k);
WITH RECURSIVE r AS (SELECT id, k FROM a UNION ALL SELECT a.id, a.k FROM a JOIN r ON a.id = r.k) CYCLE id SET again USING path SELECT id, again, path::text FROM r;
