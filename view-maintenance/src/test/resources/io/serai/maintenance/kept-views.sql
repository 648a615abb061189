SELECT k, t FROM public.r WHERE x > 1
SELECT count(*) FROM public.r
SELECT FROM public.r WHERE x = 2
SELECT sum(n), avg(n), count(n), sum(m) c3, sum(x) c4, sum(b) c5, count(t) c6 FROM public.r
SELECT g, sum(n), sum(m * (1 - m)) c2, avg(x), count(*) FROM public.r WHERE x <> 2 GROUP BY g
SELECT trim_scale(n), sum(x) FROM public.r GROUP BY n
SELECT g, sum(m), min(x), count(DISTINCT t), bool_or(x > 1) FROM public.r GROUP BY g
SELECT g, sum(f), sum(m) c2, avg(f) FROM public.r GROUP BY g
SELECT g, variance(x), stddev(m), var_pop(n) FROM public.r GROUP BY g
SELECT g, sum(x) FILTER (WHERE t = 'a'), count(*) FILTER (WHERE m > 1) FROM public.r GROUP BY ROLLUP (g)
SELECT g, string_agg(t, ',' ORDER BY t), sum(x) FROM public.r GROUP BY g
SELECT DISTINCT g, upper(t) FROM public.r
SELECT g, sum(n * m), sum(x * x) c2 FROM public.r GROUP BY g HAVING count(*) > 1 ORDER BY 1 LIMIT 2
SELECT g, sum(6 / x), count(6 / x) FROM public.r GROUP BY g
SELECT 6 / x, sum(m), count(*) FROM public.r GROUP BY 1
SELECT t::int FROM public.r WHERE g = 1
SELECT k FROM public.r WHERE 6 / x > 2 AND t::int > 0
SELECT sum(CASE WHEN s.y > 1 THEN 6 / r.x ELSE r.g END) FROM public.r JOIN public.s ON r.g = s.k
SELECT r.k, s.y FROM public.r JOIN public.s ON r.g = s.k WHERE 6 / r.x > 2
SELECT r.k FROM public.r JOIN public.s ON r.g = s.k WHERE 6 / r.x > 2 AND 6 / s.y > 2
SELECT r.k, s.k c1 FROM public.r JOIN public.s ON 6 / r.x = s.y WHERE r.g > 1
SELECT s.y, sum(r.m), sum(s.p) c2, sum(s.y) c3, count(*), count(s.p) c5, max(r.x) FROM public.r JOIN public.s ON r.g = s.k GROUP BY s.y
SELECT sum(r.m * (1 - r.m) - s.p * r.m), avg(r.m * s.p), sum(r.n * s.p) c2, sum(r.x * s.y) c3 FROM public.r JOIN public.s ON r.g = s.y
SELECT sum(CASE WHEN s.y > 1 THEN r.m ELSE 0 END), sum(CASE WHEN r.t = 'a' THEN s.p END) c1 FROM public.r, public.s WHERE r.g = s.k
SELECT s.y, sum(r.m), count(*), count(s.p) c3, sum(s.p) c4 FROM public.r LEFT JOIN public.s ON r.g = s.y AND r.x <> s.k GROUP BY s.y
SELECT s.y, sum(r.m), count(r.x) FROM public.s LEFT JOIN public.r ON r.g = s.k GROUP BY s.y
SELECT sum(r.m), count(*), sum(s.y) c2 FROM public.r FULL JOIN public.s ON r.g = s.k
SELECT t, sum(m) FROM public.r WHERE EXISTS (SELECT FROM public.s WHERE s.y = r.g) GROUP BY t
SELECT g IN (SELECT y FROM public.s), sum(n) FROM public.r GROUP BY 1
SELECT sum(m) FROM public.r WHERE g NOT IN (SELECT y FROM public.s WHERE p > 1)
SELECT sum(b) FROM public.r, public.s WHERE r.g = s.k AND m < (SELECT avg(m) FROM public.r WHERE g = s.k)
SELECT g, sum(m) FROM public.r GROUP BY g HAVING sum(m) > (SELECT sum(m) / 4 FROM public.r)
SELECT k FROM public.r WHERE x > (SELECT avg(x) FROM public.r WHERE g > 1) AND m < (SELECT max(p) FROM public.s)
SELECT g, count(*) FROM public.r a WHERE x > 1 AND EXISTS (SELECT FROM public.r b WHERE b.g = a.g AND b.t <> a.t) AND NOT EXISTS (SELECT FROM public.r c WHERE c.g = a.g AND c.t < a.t AND c.x > 1) GROUP BY g
SELECT a.g, a.u, b.v FROM (SELECT g, sum(m) u FROM public.r GROUP BY g) a JOIN (SELECT g, sum(n) v FROM public.r GROUP BY g) b USING (g)
SELECT s.k, a.u FROM public.s JOIN (SELECT g, sum(m) u FROM public.r GROUP BY g) a ON a.g = s.k
SELECT c, count(*) FROM (SELECT g, count(x) c FROM public.r GROUP BY g) a GROUP BY c
SELECT g, rank() OVER (ORDER BY sum(x)) FROM public.r GROUP BY g
SELECT k, sum(x) OVER (PARTITION BY g ORDER BY k) FROM public.r
SELECT t, x FROM public.r ORDER BY x LIMIT 3
SELECT sum(x) FROM public.r UNION ALL SELECT y FROM public.s
SELECT g FROM public.r EXCEPT ALL SELECT y FROM public.s
SELECT k, generate_series(1, x) FROM public.r
SELECT g, sum(m) FROM public.r WHERE d > now() - interval '2 days' GROUP BY g
SELECT count(*), current_date FROM public.r
WITH RECURSIVE w(v) AS (SELECT max(g) FROM public.r UNION SELECT y FROM w JOIN public.s ON s.k = v) SELECT v FROM w
WITH RECURSIVE w(v) AS (SELECT count(*) FROM public.r UNION SELECT v - 1 FROM w WHERE v > 0) SELECT v FROM w
SELECT length(t), t LIKE '2%' AND y > 1 hit, r.m * r.m, p FROM public.r LEFT JOIN public.s ON r.g = s.k
SELECT length(t), count(k), max(x) FROM public.r WHERE g IN (SELECT y FROM public.s) OR x = 1 GROUP BY 1
SELECT k, 6 / x FROM public.r ORDER BY m DESC LIMIT 2
SELECT x, sum(f), avg(f::real) FROM public.r WHERE k < 7 GROUP BY x HAVING count(*) > 1
SELECT s.y, sum(r.f), sum(s.p::real) c2, avg(r.f * s.y) FROM public.r JOIN public.s ON r.g = s.k GROUP BY s.y
SELECT g, sum(d - '2020-01-03'), avg(x * interval '1 mon -1 day 1 s') FROM public.r GROUP BY g
SELECT g, min(x), sum(n), max(t), avg(f), count(*) FROM public.r GROUP BY g
SELECT max(f), sum(f) FROM public.r
SELECT g, n, x, max(m) FROM public.r GROUP BY g, n, x
SELECT f, min(n), count(*) FROM public.r GROUP BY f
SELECT g, count(DISTINCT n), sum(DISTINCT x), avg(DISTINCT x), count(DISTINCT k) c4, count(*) c5, sum(f) c6 FROM public.r GROUP BY g
SELECT n, count(DISTINCT 6 / x) FILTER (WHERE t <> 'a') FROM public.r GROUP BY n
SELECT count(DISTINCT y), avg(DISTINCT n) FROM public.r JOIN public.s ON r.g = s.k
SELECT k, rn FROM (SELECT k, rank() OVER (PARTITION BY g ORDER BY n) rn FROM public.r) a WHERE rn = 2
