-- Each order decides all that its query shows, since PostgreSQL breaks ties as it likes.

-- LIMIT and OFFSET
SELECT id, k FROM a ORDER BY k, id LIMIT 3;
SELECT id, s FROM a ORDER BY s DESC NULLS LAST, d NULLS FIRST, id DESC LIMIT 4 OFFSET 2;
SELECT * FROM bag ORDER BY x, k, s LIMIT 3 OFFSET 1;
SELECT k FROM bag ORDER BY k OFFSET 2;
SELECT k FROM bag ORDER BY k LIMIT 0;
SELECT count(*) FROM (SELECT * FROM bag LIMIT 4) few;
SELECT id FROM (SELECT * FROM a ORDER BY d DESC, id) sorted WHERE k > 0 LIMIT 2;
SELECT k, sum(x) FROM bag GROUP BY k ORDER BY 2 DESC, 1 LIMIT 2;
SELECT a.id, line.pos FROM a JOIN line ON a_id = a.id ORDER BY x DESC, 1, 2 LIMIT 5;
SELECT k FROM a UNION ALL SELECT x FROM bag ORDER BY 1 LIMIT 4;
best: SELECT id, k FROM b ORDER BY span, id LIMIT 4;
SELECT best.id, a.s FROM best JOIN a USING (k);

-- WITH TIES
SELECT id, k FROM a ORDER BY k FETCH FIRST 2 ROWS WITH TIES;
SELECT id, n FROM a ORDER BY n DESC NULLS LAST FETCH FIRST ROW WITH TIES;
SELECT k FROM bag ORDER BY k OFFSET 2 FETCH FIRST 2 ROWS WITH TIES;

-- DISTINCT ON
SELECT DISTINCT ON (k) k, id, s FROM a ORDER BY k, day DESC, id;
SELECT DISTINCT ON (n) id FROM a ORDER BY n, id DESC;
SELECT DISTINCT ON (span, flag) id FROM b ORDER BY flag DESC, span, id;
SELECT DISTINCT ON (k, s) k, s FROM bag;
SELECT DISTINCT ON (k % 2) id FROM a ORDER BY k % 2, id LIMIT 2;
SELECT DISTINCT ON (count(*)) count(*), k FROM bag GROUP BY k ORDER BY count(*), k;
SELECT * FROM (SELECT DISTINCT ON (k) k, x FROM bag ORDER BY k, x) firsts WHERE k > 0 AND x > 0;

-- The first ranks of each group
SELECT id FROM (SELECT id, row_number() OVER (PARTITION BY k ORDER BY d, id) AS r FROM a) t WHERE r <= 2;
SELECT * FROM (SELECT *, row_number() OVER (PARTITION BY k ORDER BY x, s) AS r FROM bag) t WHERE r BETWEEN 2 AND 3;
SELECT * FROM (SELECT id, row_number() OVER (ORDER BY id) AS r FROM a) t WHERE r > 2 AND r % 2 = 0;
SELECT * FROM (SELECT id, rank() OVER (ORDER BY k) AS r FROM a) t WHERE r <= 1;
SELECT * FROM (SELECT x, rank() OVER (PARTITION BY s ORDER BY k DESC) AS r FROM bag) t WHERE r = 3;
SELECT * FROM (SELECT id, dense_rank() OVER (ORDER BY n) AS r FROM a) t WHERE r = 2;
SELECT x FROM (SELECT x, dense_rank() OVER (PARTITION BY s ORDER BY k) AS r FROM bag) t WHERE 3 > r;
SELECT * FROM (SELECT k, rank() OVER w AS r, dense_rank() OVER w AS d, row_number() OVER w AS n FROM bag WINDOW w AS (ORDER BY k)) t
  WHERE d BETWEEN 2 AND 3 AND n < 6;
SELECT * FROM (SELECT id, row_number() OVER w AS r, lead(id) OVER w FROM a WINDOW w AS (ORDER BY id)) t WHERE r < 3;
SELECT * FROM (SELECT id, row_number() OVER (ORDER BY id) AS r FROM a) t WHERE r < 1;
