-- Nested subqueries share their parts. Written out as a tree, this plan has over 200,000 operators.
SELECT t0.k AS c0, (sign(t0.f) * 2) AS c1, max(t0.s) AS c2, string_agg((lpad(t0.s::text, 3, '*'))::text, ',' ORDER BY t0.n, (lpad(t0.s::text, 3, '*'))::text NULLS FIRST) AS c3 FROM b t0
  WHERE (t0.flag, t0.id) NOT IN (SELECT DISTINCT true::boolean AS c0, grouping(t1.c, t1.c) AS c1 FROM a t1
  WHERE NOT ((t1.day >= t1.day OR (t1.day, t1.n) IS DISTINCT FROM ((date '2024-02-28')::date, (-2.25)::numeric)) AND t1.f IS DISTINCT FROM t1.f) AND t1.c = t0.s
  GROUP BY CUBE (t1.day, t1.c)
  HAVING (sum(t1.k), grouping(t1.c, t1.c)) NOT IN (SELECT (t3.n + t3.d) AS c0, t2.x AS c1 FROM bag t2 LEFT JOIN a t3 ON t3.k = t2.k))
  GROUP BY t0.k, t0.f, t0.f
  HAVING ('{}'::int[])[2:3] <= '{2,1,2}'::int[];
