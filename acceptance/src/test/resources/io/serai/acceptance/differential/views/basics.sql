-- Queries whose answers, errors included, do not depend on PostgreSQL's plan.
-- "name:" lets later queries read one as a view.

-- Filters and projections
SELECT * FROM bag;
SELECT id, d * 2 AS twice, s || c AS joined, day + k AS due FROM a WHERE k > 0 OR s IS NULL;
SELECT id FROM a WHERE id = 2.0 AND day < timestamp '2024-03-01 00:00';
SELECT id FROM a WHERE k IN (1, 2, NULL) AND d BETWEEN 1 AND 1.505 AND c <> 'a';
SELECT id FROM b WHERE NOT (k < 2 OR flag) ORDER BY k;
SELECT count(*) FROM a WHERE 1 = 2;

-- Joins
pairs: SELECT a.id, b.id AS b_id, a.d, b.s FROM a JOIN b ON a.k = b.k;
SELECT a.n, b.n AS other FROM a JOIN b ON a.n = b.n;
SELECT a.d, b.d AS other, line.d AS third FROM a, b, line WHERE a.d = b.d AND b.d = line.d;
SELECT a.k, b.n FROM a JOIN b ON a.k = b.n;
SELECT a.f, b.f AS other FROM a JOIN b ON a.f = b.f;
SELECT a.c, b.c AS other, bag.s FROM a, b, bag WHERE a.c = b.c AND b.c = bag.s;
SELECT a.s, b.s AS other, bag.x FROM a, b, bag WHERE a.s = b.s AND b.s = bag.s AND a.s >= 'a';
SELECT x.id, y.span FROM b x JOIN b y ON x.span = y.span;
SELECT x.k, y.x, z.s FROM bag x JOIN bag y ON x.x = y.k JOIN bag z ON y.x = z.k AND z.x = x.k;
SELECT x.s, y.n FROM a x JOIN a y USING (id) WHERE x.k > 0 AND y.d < 2;
SELECT x.id, y.id AS next FROM a x JOIN a y ON x.id + 1 = y.id;
SELECT a.id, bag.x FROM a JOIN bag ON a.k = bag.k AND a.k = bag.x;
SELECT a.id, b.id AS other FROM a, b WHERE a.d < b.d;
SELECT a.id, b.id AS other FROM a, b WHERE (a.k = b.k AND a.s = 'a' AND b.flag) OR (a.k = b.k AND a.d > 1 AND b.n < 2);
SELECT a.id, l.pos, b.s, bag.x FROM a, line l, b, bag WHERE a.id = l.a_id AND l.b_id = b.id AND a.k = b.k AND b.k = bag.k AND bag.k < 3;
SELECT l.x, b.n FROM a, line l, b WHERE a.id = l.a_id AND l.b_id = b.id AND a.s = 'a' AND a.d < l.d;
SELECT a.id, v.label FROM a JOIN (VALUES (1, 'one'), (2, 'two'), (2, 'again')) v (k, label) USING (k);
SELECT count(*) FROM a, b, bag;

-- Aggregates
totals: SELECT k, count(*) AS n, sum(d) AS total, min(s) AS first, max(day) AS last FROM a GROUP BY k;
SELECT count(*), count(x) AS xs, sum(x), avg(x), min(s), max(k) FROM bag;
SELECT flag, sum(n) AS n, avg(d), sum(f) AS f, avg(f) AS mean, sum(span) AS span, avg(span) AS typical FROM b GROUP BY flag;
SELECT k, count(DISTINCT x), sum(DISTINCT x), avg(DISTINCT x), count(DISTINCT s) AS texts, count(*) AS n FROM bag GROUP BY k;
SELECT count(DISTINCT n), round(sum(DISTINCT n), 3), count(DISTINCT span) AS spans, sum(DISTINCT d) AS d, min(k) FROM b;
SELECT k, count(*) FILTER (WHERE x > 1), sum(12 / x) FILTER (WHERE x <> 0) FROM bag GROUP BY k;
SELECT round(n, 3), count(*) FROM a GROUP BY n;
SELECT abs(f), extract(epoch FROM span), count(*) FROM b GROUP BY f, span;
SELECT k, sum(x) FROM bag GROUP BY k HAVING count(*) > 1 AND k < 4;
SELECT id, count(n), sum(k), avg(d), max(s) FROM a GROUP BY id;
SELECT n, count(*) AS groups FROM (SELECT k, count(*) AS n FROM bag GROUP BY k) s GROUP BY n;
SELECT a.id, a.s, sum(l.d * (1 - l.x)), count(*), avg(l.x) FROM a JOIN line l ON a.id = l.a_id GROUP BY a.id, a.s;
SELECT a.k, sum(l.x), count(l.d) FROM a JOIN line l ON a.id = l.a_id GROUP BY a.k;
SELECT count(*), sum(l.d) FROM a JOIN line l ON a.id = l.a_id WHERE a.k > 0;
SELECT b.id, b.s, b.c, sum(l.x) FROM b, a, line l WHERE b.id = a.k AND a.id = l.a_id GROUP BY b.id, b.s, b.c;
SELECT x.s, count(*), sum(y.x) FROM bag x JOIN bag y USING (k) GROUP BY x.s;
SELECT a.id, a.s, sum(l.x) FROM a, line l WHERE a.id = l.a_id AND a.id IN (SELECT a_id FROM line GROUP BY a_id HAVING sum(x) > 2) GROUP BY a.id, a.s;

-- DISTINCT and unions
SELECT DISTINCT k, s FROM bag;
both_keys: SELECT k, s FROM a UNION ALL SELECT k, s FROM bag UNION ALL SELECT 9, 'nine';
SELECT k FROM a UNION SELECT k FROM b UNION SELECT x FROM bag;
SELECT k, count(*) FROM (SELECT k, 1 AS side FROM bag UNION ALL SELECT k, 2 FROM bag) s WHERE side = 2 OR k > 2 GROUP BY k;
WITH s AS (SELECT k, sum(x) AS total FROM bag GROUP BY k) SELECT x.k, y.k AS above FROM s x JOIN s y ON x.total < y.total;

-- Subqueries
SELECT id FROM a WHERE d > (SELECT avg(d) FROM line);
SELECT k, (SELECT s FROM b WHERE id = 1), (SELECT max(x) FROM line) - x AS gap FROM bag;
SELECT k FROM bag WHERE EXISTS (SELECT FROM a WHERE k = 1) AND NOT EXISTS (SELECT FROM b WHERE k = 1);
SELECT k, x FROM bag WHERE k IN (SELECT n FROM a);
SELECT k, x FROM bag WHERE k NOT IN (SELECT k FROM a WHERE d > 1);
SELECT id FROM a WHERE id NOT IN (SELECT a_id FROM line);
SELECT k, k IN (SELECT k FROM b WHERE flag) AS found, s NOT IN (SELECT c FROM a WHERE k = 2) AS missing FROM bag;
SELECT k, k < ANY (SELECT k FROM a WHERE d > 1) AS some_above, k = ALL (SELECT k FROM b WHERE flag) AS all_same FROM bag;
SELECT k, sum(x) FROM bag GROUP BY k HAVING sum(x) >= (SELECT count(*) FROM a) OR k IN (SELECT id FROM b);
SELECT a.id, b.id AS other FROM a JOIN b ON a.k = b.k AND b.id NOT IN (SELECT x FROM line WHERE pos > 2);
SELECT min(s), count(DISTINCT x) FROM bag WHERE k NOT IN (SELECT pos FROM line WHERE a_id IN (SELECT id FROM a WHERE k > 2));

-- Errors that come and go
ratios: SELECT id, 12 / k AS ratio FROM a;
SELECT sum(l.x / a.k) FROM a JOIN line l ON a.id = l.a_id;
SELECT k, 12 / sum(x) AS share FROM bag GROUP BY k;
SELECT id, (SELECT x FROM bag WHERE k = 1) FROM b;
SELECT s::int AS number FROM bag WHERE s <> 'a' AND s <> 'a ' AND x = 1;

-- Errors that no row reaches
SELECT id FROM a WHERE 12 / k > 4 AND k <> 0;
SELECT id FROM a WHERE 12 / (k - id) > 0 AND k - id <> 0;
SELECT 12 / a.k AS ratio FROM a JOIN b ON a.k = b.id AND b.id > 0;
SELECT count(*) FROM (SELECT 12 / k FROM a) s;
SELECT k, 12 / sum(x) AS share FROM bag GROUP BY k HAVING sum(x) <> 0;
SELECT id, CASE WHEN k <> 0 THEN 4 / k IN (SELECT x FROM bag) END AS found FROM a;
SELECT id FROM a WHERE k <> 0 AND 4 / k NOT IN (SELECT x FROM line);
SELECT 12 / k AS ratio FROM a WHERE k NOT IN (SELECT 0 UNION ALL SELECT x FROM line WHERE pos = 1);
SELECT CASE WHEN (SELECT count(*) FROM bag WHERE k = 1) = 1 THEN (SELECT x FROM bag WHERE k = 1) END AS only_one;
SELECT CASE WHEN EXISTS (SELECT FROM b WHERE flag) THEN (SELECT 12 / count(*) FROM b WHERE flag) END AS share;
SELECT a.id FROM a JOIN b ON 4 / a.k = b.id WHERE a.k + 0 <> 0;

-- Views on views
SELECT s, sum(d), count(*) FROM pairs GROUP BY s;
upper_totals: SELECT t.k, t.total, u.s FROM totals t JOIN both_keys u USING (k) WHERE t.n > 1;
SELECT u.k, max(u.total), count(*) FROM upper_totals u JOIN a ON u.k = a.id GROUP BY u.k;
SELECT id FROM a WHERE k NOT IN (SELECT k FROM totals WHERE n > 1);
SELECT sum(ratio) FROM ratios;
