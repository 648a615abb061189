SELECT * FROM a, LATERAL (SELECT x) s;
SELECT k FROM a WHERE EXISTS (SELECT FROM b WHERE b.k = a.k);
SELECT (SELECT max(y) + x FROM b) FROM a;
SELECT (SELECT n FROM (SELECT x AS n) s) FROM a;
SELECT (k, s) IN (SELECT k, s FROM b) FROM a;

-- Names
SELECT k, (SELECT x FROM b a WHERE y = 100) FROM a;
SELECT k FROM a WHERE EXISTS (SELECT FROM corpus_other.a WHERE corpus_other.a.k = corpus.a.k);
SELECT l.* FROM a, LATERAL (SELECT a.*) l;
SELECT (SELECT (SELECT (SELECT x + y) FROM b WHERE y = 100)) FROM a;
SELECT k, (SELECT count(*) FROM b GROUP BY a.k) FROM a;
SELECT k, (WITH w AS (SELECT x) SELECT (SELECT x + y FROM w) FROM b WHERE y = 100) FROM a;
SELECT (SELECT count(*) FROM b WHERE b.k = a.k), count(*) FROM a GROUP BY (SELECT count(*) FROM b WHERE b.k = a.k);
SELECT id, (SELECT d.name) FROM dept d GROUP BY id;
SELECT a.k, j.y FROM a, (b JOIN LATERAL (SELECT a.x + b.y AS total) t ON total > 150) j;
SELECT a.k, l.y FROM a JOIN LATERAL (SELECT k, y + x AS y FROM b) l USING (k);
SELECT (SELECT count(*) FROM b RIGHT JOIN LATERAL (SELECT a.k) l ON l.k = b.k) FROM a;

-- An aggregate of outer columns belongs to the outer query
SELECT (SELECT sum(x)) FROM a;
SELECT k, (SELECT grouping(k)) FROM a GROUP BY ROLLUP (k);
SELECT k, (SELECT count(*) FROM b WHERE y > sum(x) * 10) FROM a GROUP BY k;
SELECT (SELECT (SELECT max(x) + min(y)) FROM b) FROM a;
SELECT (SELECT sum(y + max(x)) FROM b) FROM a;
SELECT (SELECT count(*) FILTER (WHERE x > 0)) FROM a;
SELECT (SELECT count(1) FROM b), (SELECT sum(x + y) FROM b) FROM a;

-- Values without equality, and with several forms
SELECT (SELECT max(j::text || y) FROM b), (SELECT j FROM b WHERE y = 100) FROM kinds;
SELECT n, (SELECT sum(n * y) FROM b) FROM (VALUES (1.0), (1.00), (NULL)) v (n);
SELECT f, (SELECT max(f::text || y) FROM b) FROM (VALUES (0::float8), ('-0')) v (f);

-- No row reaches the error
SELECT CASE WHEN k <> 2 THEN (SELECT y FROM b WHERE b.k = a.k) END FROM a;
SELECT CASE WHEN x <> 0 THEN (SELECT sum(y / x) FROM b) END FROM a;
SELECT x = 0 OR EXISTS (SELECT FROM b WHERE y / x > 10) FROM a;
SELECT k IN (SELECT 900 / (900 - y) FROM b WHERE b.k = a.k) FROM a;
SELECT coalesce(k, 1, (SELECT sum(1 / (y - 100)) FROM b)) FROM a;
SELECT * FROM (SELECT x, (SELECT sum(y / x) FROM b) FROM a) s WHERE x <> 0;
SELECT (SELECT sum(y / x) FROM b) FROM a ORDER BY k LIMIT 1;
SELECT l.* FROM a, LATERAL (SELECT sum(y / x) FROM b) l, dept WHERE a.s <> 'q' AND dept.id = a.k;
SELECT l.* FROM a LEFT JOIN LATERAL (SELECT y / x FROM b ORDER BY 1 LIMIT 1) l ON true WHERE a.s <> 'q';

-- Rows
SELECT (k, x) = (1, 10), (k, x) <> (1, 0), (k, x) < (2, 5), (k, x, s) >= (1, 10, 'p'), ROW(k) > ROW(1) FROM a;
SELECT (k, x) <= (3, 0), (x, k) > (40, 1), (k, s) IN ((1, 'p'), (3, 'z')), (k, s) NOT IN ((2, 'q'), (NULL, 'p')) FROM a;
SELECT (k, x) IS NULL, (x, s) IS NULL, (k, x) IS NOT NULL, (k, x) IS DISTINCT FROM (3, NULL), (k, s) IS NOT DISTINCT FROM (NULL, 'r') FROM a;
SELECT (k, x) BETWEEN (1, 11) AND (3, 0), (k, x) NOT BETWEEN SYMMETRIC (2, 0) AND (1, 10) FROM a;
SELECT (k, x) < (SELECT k, y FROM b WHERE y = 200), (k, s) = (SELECT k, s FROM b WHERE false) FROM a;
SELECT (k, x) >= ALL (SELECT k, y FROM b WHERE b.s = a.s), (1, 'p') IN (SELECT k, s FROM b) FROM a;
SELECT s NOT LIKE ALL (SELECT s FROM b WHERE y < 300), NULL IN (SELECT n::text FROM nothing) FROM a;

-- ARRAY
SELECT k, ARRAY(SELECT y FROM b WHERE b.k = a.k ORDER BY y DESC), ARRAY(SELECT s FROM b ORDER BY y NULLS FIRST LIMIT 3) FROM a;
SELECT ARRAY(SELECT n FROM nothing), ARRAY(SELECT ARRAY[k, y] FROM b ORDER BY y), ARRAY(SELECT j FROM kinds WHERE b), ARRAY(SELECT 'x');
SELECT ARRAY(SELECT upper(t) FROM unnest(ARRAY['z', s, 'a', 'skip']) t WHERE t <> 'skip'), ARRAY(SELECT generate_series(k, 1, -1)) FROM a;
SELECT ARRAY(SELECT DISTINCT k FROM b WHERE y > x ORDER BY 1), ARRAY(SELECT k UNION SELECT x ORDER BY 1 DESC) FROM a;
