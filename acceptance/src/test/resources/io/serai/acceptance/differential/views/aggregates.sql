-- Truths and bits
SELECT k, bool_and(flag), bool_or(flag) AS o, every(n > 1) FILTER (WHERE flag) AS e, bool_or(DISTINCT f > 1) AS d FROM b GROUP BY k;
SELECT s, bit_and(k), bit_or(x), bit_xor(x::bigint * 4294967297), bit_xor(DISTINCT x) AS d FROM bag GROUP BY s;
SELECT a.k, bool_and(x > 0) FROM a JOIN line ON a_id = a.id GROUP BY a.k;
-- Statistics, in PostgreSQL's scale for numeric. Its floats carry rounding errors, so they are rounded.
SELECT variance(k), var_pop(n), stddev(d), stddev_pop(id), var_samp(DISTINCT k), stddev_samp(n) FILTER (WHERE k > 0) FROM a;
SELECT k, variance(x), stddev_pop(x), var_pop(DISTINCT x), count(*) FROM bag GROUP BY k;
SELECT flag, round(variance(f)::numeric, 7) AS v, round(stddev_pop(f)::numeric, 7) AS s, var_pop(k) FROM b GROUP BY flag;
SELECT round(corr(f, k)::numeric, 7) AS c, round(covar_pop(f, k)::numeric, 7) AS p, round(covar_samp(DISTINCT f, k)::numeric, 7) AS s,
  regr_count(f, k), regr_count(DISTINCT f, k) AS d, regr_avgx(f, k), regr_avgy(DISTINCT f, k) FROM a;
SELECT pos, round(regr_slope(d, x)::numeric, 7) AS s, round(regr_intercept(d, x)::numeric, 7) AS i, round(regr_r2(d, x)::numeric, 7) AS r,
  round(regr_sxx(d, x)::numeric, 7) AS xx, round(regr_sxy(d, x)::numeric, 7) AS xy, round(regr_syy(d, x)::numeric, 7) AS yy FROM line GROUP BY pos;
-- Lists
SELECT k, string_agg(s, ', ' ORDER BY x DESC, s), string_agg(DISTINCT s, '' ORDER BY s DESC) AS d, array_agg(x ORDER BY s NULLS FIRST, x) FROM bag GROUP BY k;
SELECT string_agg(s, c ORDER BY id), string_agg(c, NULL ORDER BY f, id) FILTER (WHERE k > 0) AS f, string_agg(s::bytea, '\x00' ORDER BY id DESC) AS b FROM a;
SELECT array_agg(DISTINCT k), array_agg(n ORDER BY id) FILTER (WHERE flag) AS n, array_agg(span ORDER BY id) AS s, array_agg(c ORDER BY id) AS c FROM b;
SELECT a.k, array_agg(x ORDER BY a_id, pos), string_agg((7 / x)::text, '+' ORDER BY 7 / x) FILTER (WHERE x <> 0) FROM a JOIN line ON a_id = a.id GROUP BY a.k;
SELECT id, array_agg(s), string_agg(s, '') FROM a GROUP BY id;
-- Percentiles
SELECT k, percentile_cont(0.5) WITHIN GROUP (ORDER BY x) AS median, percentile_cont(0.9) WITHIN GROUP (ORDER BY x) AS p90,
  percentile_disc(0.25) WITHIN GROUP (ORDER BY x), percentile_disc(0.25) WITHIN GROUP (ORDER BY s DESC) AS s FROM bag GROUP BY k;
SELECT percentile_cont('{0, 0.3, NULL, 1}'::float8[]) WITHIN GROUP (ORDER BY d DESC), percentile_disc('{{0.1, 0.5}, {0.7, 1}}'::float8[]) WITHIN GROUP (ORDER BY day) FROM a;
SELECT pos, percentile_cont(abs(pos) / 4.0) WITHIN GROUP (ORDER BY x * interval '7 hours') FILTER (WHERE d > 0) FROM line GROUP BY pos;
SELECT percentile_disc((SELECT 1.0 / (1 + count(*)) FROM a)) WITHIN GROUP (ORDER BY x) FROM line;
SELECT k, mode() WITHIN GROUP (ORDER BY x), mode() WITHIN GROUP (ORDER BY s DESC) FILTER (WHERE x > 0) AS s, count(*), array_agg(x ORDER BY x) FROM bag GROUP BY k;
SELECT round(mode() WITHIN GROUP (ORDER BY n), 3) FROM a;
