-- Result types, names and scales
SELECT variance(i2), var_pop(i4), stddev(i8), stddev_pop(n), var_samp(f4), stddev_samp(f8), var_pop(f4), stddev_pop(f8) FROM kinds;
SELECT variance(pay), var_pop(pay), stddev(pay), stddev_pop(pay), variance(id), stddev(dept), var_pop(DISTINCT pay) FROM emp;
SELECT variance(x), stddev(x), var_pop(x) FROM (VALUES (9223372036854775807), (9223372036854775806), (-9223372036854775808)) v (x);
SELECT variance(x), stddev(x) FROM (VALUES (1e30 + 0.001), (1e30 + 0.002), (1e30 + 0.004)) v (x);
SELECT variance(x), stddev_pop(x), var_pop(x::float8) FROM (VALUES (2.50), (2.5)) v (x);
SELECT variance(x), var_pop(x), variance(x::float8), stddev_pop(x::float8) FROM (VALUES ('Infinity'::numeric)) v (x);
SELECT variance(x), stddev(x::real), covar_pop(x, 1), regr_sxx(x, 1), corr(x, 1) FROM (VALUES ('NaN'::numeric), (1)) v (x);
SELECT variance(n), stddev_pop(n), corr(n, n), regr_count(n, n), bool_and(n > 0), bit_or(n), array_agg(n), string_agg(n::text, '') FROM nothing;
SELECT variance('1'), bool_and('t'), corr('1', '2'), string_agg('a', 'b'), string_agg(NULL, NULL);
SELECT corr(y, x), covar_pop(y, x), covar_samp(y, x), regr_slope(y, x), regr_intercept(y, x), regr_r2(y, x), regr_sxx(y, x), regr_sxy(y, x),
  regr_syy(y, x), regr_avgx(y, x), regr_avgy(y, x), regr_count(y, x) FROM (VALUES (5, 1), (1, 3), (NULL, 9), (9, NULL)) v (y, x);
SELECT corr(y, x), regr_r2(y, x), regr_slope(y, x), regr_r2(x, y), regr_intercept(x, y) FROM (VALUES (5, 1), (5, 3)) v (y, x);
SELECT bit_and(i2), bit_or(i4), bit_xor(i8), bool_and(b), bool_or(b), every(NOT b) FROM kinds;
SELECT bit_and(x), bit_or(x::smallint), bit_xor(x::bigint) FROM (VALUES (-1), (-32768), (-6)) v (x);
SELECT sum(x ORDER BY s), bool_or(x > 0 ORDER BY k), count(DISTINCT x ORDER BY x) FROM a;

-- Lists
SELECT string_agg(name, ', ' ORDER BY id DESC), string_agg(DISTINCT name, '/' ORDER BY name DESC), array_agg(hired ORDER BY pay NULLS FIRST, id) FROM emp;
SELECT string_agg(DISTINCT s, ',' ORDER BY s), string_agg(s, k::text ORDER BY x, s), array_agg(DISTINCT s) FROM a;
SELECT string_agg(code, '|' ORDER BY id), array_agg(code ORDER BY id), array_agg(budget ORDER BY id) FROM dept;
SELECT string_agg(by, by), array_agg(j ORDER BY b), array_agg(iv ORDER BY b), array_agg(u ORDER BY b) FILTER (WHERE b) FROM kinds;
SELECT array_agg(ARRAY[id, dept] ORDER BY id), array_agg(ROW(id, name) ORDER BY id) FROM emp;
SELECT array_agg(x) FILTER (WHERE x IS NULL), array_agg(x) FILTER (WHERE false), array_agg(100 / x ORDER BY 10 / x) FILTER (WHERE x <> 0) FROM a;
SELECT json_agg(x ORDER BY k, x), jsonb_agg(DISTINCT s), json_agg(ARRAY[k, x] ORDER BY k), jsonb_agg(x) FILTER (WHERE false) FROM a;
SELECT json_agg(e ORDER BY id), jsonb_agg(e ORDER BY id DESC) FROM emp e;
SELECT json_agg(j ORDER BY b), jsonb_agg(j ORDER BY b), json_agg(jb ORDER BY b), json_agg(tz ORDER BY b), jsonb_agg(n ORDER BY b) FROM kinds;
SELECT json_object_agg(name, pay ORDER BY id), jsonb_object_agg(name, id ORDER BY id DESC), json_object_agg(id, NULL::int ORDER BY id) FROM emp;
SELECT json_object_agg(s, x ORDER BY x) FILTER (WHERE s IS NOT NULL), jsonb_object_agg(s, x) FILTER (WHERE false) FROM a;

-- Percentiles
SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY pay), percentile_disc(0.5) WITHIN GROUP (ORDER BY pay), mode() WITHIN GROUP (ORDER BY name) FROM emp;
SELECT percentile_disc(0) WITHIN GROUP (ORDER BY s), percentile_disc(1) WITHIN GROUP (ORDER BY s DESC), mode() WITHIN GROUP (ORDER BY s DESC) FROM a;
SELECT percentile_cont(ARRAY[0, 0.3, NULL, 1]) WITHIN GROUP (ORDER BY y), percentile_disc(ARRAY[[0.1], [0.9]]) WITHIN GROUP (ORDER BY s) FROM b;
SELECT percentile_cont(NULL::float8) WITHIN GROUP (ORDER BY y), percentile_disc('{}'::float8[]) WITHIN GROUP (ORDER BY y), percentile_cont('0.2') WITHIN GROUP (ORDER BY y) FROM b;
SELECT percentile_cont(0.3) WITHIN GROUP (ORDER BY x) FROM (VALUES (interval '1 month'), ('3 days 1 second')) v (x);
SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY tm), percentile_disc(0.5) WITHIN GROUP (ORDER BY c), mode() WITHIN GROUP (ORDER BY jb) FROM kinds;
SELECT dept, percentile_cont(dept / 4.0) WITHIN GROUP (ORDER BY pay) FROM emp GROUP BY dept;
SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY n), mode() WITHIN GROUP (ORDER BY n), percentile_disc(ARRAY[0.5]) WITHIN GROUP (ORDER BY n) FROM nothing;

-- Grouping sets
SELECT dept, active, sum(pay), grouping(dept, active), grouping(active, dept, active) FROM emp GROUP BY CUBE (dept, active);
SELECT n, count(*), sum(n), array_agg(n), grouping(n) FROM nothing GROUP BY GROUPING SETS (n, (), ());
SELECT n, count(*), max(n) FROM nothing GROUP BY ROLLUP (n);
SELECT count(*) FROM nothing GROUP BY n, ROLLUP (n);
SELECT k, grouping(k) FROM a GROUP BY k;
SELECT k + 1 AS next, (k + 1) * 2, s, count(*) FROM a GROUP BY ROLLUP (next, 3);
SELECT 'all' AS label, count(*) FROM a GROUP BY ROLLUP (1);
SELECT k, x, s, count(*) FROM a GROUP BY ROLLUP (k, (x, s)), GROUPING SETS (GROUPING SETS (k, ()), CUBE ((k, s)));
SELECT k, x, count(*) FROM a GROUP BY DISTINCT CUBE (k, x), ROLLUP (x);
SELECT id, name, dept, count(*) FROM emp GROUP BY id, ROLLUP (dept);
SELECT DISTINCT k FROM a GROUP BY CUBE (k, x) HAVING grouping(x) = 1 ORDER BY k;
SELECT count(*), sum(n) FROM (SELECT count(*) AS n FROM value GROUP BY CUBE (day, year, position, "end", open, result, time, interval, values, rank, period, system)) c;
SELECT id, (SELECT array_agg(n ORDER BY n) FROM (SELECT count(*) AS n FROM emp WHERE dept = d.id GROUP BY ROLLUP (name)) r) FROM dept d;
SELECT sum(t), avg(t), max(t) FROM (VALUES (time '10:00'), ('23:30')) v (t);
