-- Each order decides all that its query shows, since PostgreSQL breaks ties as it likes.

-- Ranks, also of rows that occur several times
SELECT *, row_number() OVER w, ntile(3) OVER w, lag(x) OVER w, lead(s, 2, 'none') OVER w FROM bag WINDOW w AS (PARTITION BY k ORDER BY x, s);
SELECT row_number() OVER () FROM bag;
SELECT *, rank() OVER w, dense_rank() OVER w, percent_rank() OVER w, cume_dist() OVER w FROM bag WINDOW w AS (ORDER BY x DESC NULLS LAST);
SELECT id, rank() OVER (PARTITION BY n ORDER BY f), dense_rank() OVER (ORDER BY c, n), count(*) OVER (PARTITION BY c) FROM a;
SELECT id, row_number() OVER () FROM (SELECT * FROM a ORDER BY s DESC, id) sorted;

-- Values of other rows
SELECT id, lag(s, k) OVER w, lead(d, -1, 0.5) OVER w, nth_value(day, 2) OVER w, first_value(n) OVER w, last_value(c) OVER w FROM a WINDOW w AS (ORDER BY id);
SELECT id, nth_value(s, k) OVER (ORDER BY id ROWS BETWEEN 1 PRECEDING AND UNBOUNDED FOLLOWING) FROM a;

-- Aggregates
SELECT *, sum(x) OVER w, count(*) OVER w, avg(x) OVER w, max(s) OVER w, bit_xor(x) OVER w, var_samp(x) OVER w FROM bag WINDOW w AS (ORDER BY k);
SELECT id, sum(n) OVER w, min(d) OVER w, sum(span) OVER w AS span, bool_and(flag) OVER w, count(*) FILTER (WHERE flag) OVER w, sum(f) OVER w AS f
  FROM b WINDOW w AS (ORDER BY id ROWS BETWEEN 2 PRECEDING AND 1 FOLLOWING);
SELECT id, string_agg(s, ',') OVER w, array_agg(k) FILTER (WHERE d > 1) OVER w FROM a WINDOW w AS (PARTITION BY k > 0 ORDER BY id DESC);
SELECT id, round((covar_pop(f, k) OVER (ORDER BY id ROWS 3 PRECEDING))::numeric, 7) FROM a;
SELECT *, sum(x) OVER (ORDER BY k GROUPS 1 PRECEDING EXCLUDE TIES), count(*) OVER (PARTITION BY s RANGE CURRENT ROW EXCLUDE CURRENT ROW) FROM bag;

-- Ranges of values
SELECT id, count(*) OVER (ORDER BY day RANGE BETWEEN '1 month' PRECEDING AND interval '1 day' FOLLOWING),
  sum(k) OVER (ORDER BY d DESC RANGE 0.5 PRECEDING), max(id) OVER (ORDER BY f NULLS FIRST RANGE BETWEEN 1 FOLLOWING AND 2.5 FOLLOWING) FROM a;
SELECT id, count(*) OVER (ORDER BY span RANGE '1 day' PRECEDING), sum(id) OVER (ORDER BY k RANGE BETWEEN 9223372036854775807 PRECEDING AND 1 PRECEDING) FROM b;

-- Among other clauses
SELECT k, sum(x), rank() OVER (ORDER BY sum(x)), sum(sum(x)) OVER (ORDER BY k RANGE 1 PRECEDING) AS near FROM bag GROUP BY k HAVING count(*) > 1;
SELECT k, s, rank() OVER (PARTITION BY grouping(k, s) ORDER BY count(*)) FROM bag GROUP BY ROLLUP (k, s);
SELECT DISTINCT k, count(*) OVER (PARTITION BY k) FROM bag;
SELECT id FROM a ORDER BY sum(k) OVER (ORDER BY id), id LIMIT 3;
SELECT * FROM (SELECT id, k, sum(d) OVER (PARTITION BY k) FROM a) t WHERE k = 1 AND id > 2;
SELECT a.id, pos, sum(x) OVER (PARTITION BY a.k ORDER BY a.id, pos) FROM a JOIN line ON a_id = a.id;
SELECT id, sum((SELECT count(*) FROM bag)) OVER (ORDER BY id), row_number() OVER (ORDER BY id) IN (SELECT x FROM bag) AS listed FROM a;
SELECT island, count(*) FROM (SELECT id - row_number() OVER (ORDER BY id) AS island FROM a) t GROUP BY island;
SELECT id, 10 / (lag(k) OVER (ORDER BY id) - k) FROM a;
