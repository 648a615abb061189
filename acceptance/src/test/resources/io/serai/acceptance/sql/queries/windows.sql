SELECT id, lag(name) OVER w, lead(pay, 1, 0) OVER w, lag(id, NULL) OVER w AS none, lag(dept, 1, 1.5) OVER w AS wider FROM emp WINDOW w AS (ORDER BY id);
SELECT lag('a', 1, 'b') OVER (), ntile(NULL) OVER (), nth_value(1, NULL) OVER (), ntile('2') OVER () AS halves;
SELECT id, ntile(2) OVER w, ntile(100) OVER w AS many FROM emp WINDOW w AS (ORDER BY id);
SELECT id, first_value(name) OVER w, last_value(code) OVER w, nth_value(budget, 2) OVER w FROM dept WINDOW w AS (ORDER BY id);
SELECT id, sum(pay) OVER (w ORDER BY id), count(*) OVER (w) FROM emp WINDOW w AS (PARTITION BY dept), unused AS (w ORDER BY name);
SELECT id, sum(id) OVER (w ROWS BETWEEN 2 FOLLOWING AND 1 FOLLOWING), count(*) OVER (w ROWS 9223372036854775807 PRECEDING) FROM emp WINDOW w AS (ORDER BY id);
SELECT rank() OVER (ORDER BY 1), count(*) OVER (PARTITION BY 'x'), percent_rank() OVER (), cume_dist() OVER () FROM a;
SELECT n, row_number() OVER (), sum(n) OVER () FROM nothing;
SELECT count(*), count(*) OVER () AS groups, max(count(*)) OVER () FROM emp;
SELECT row_number() OVER (ORDER BY count(*)) FROM nothing;
SELECT DISTINCT rank() OVER (ORDER BY k) FROM a ORDER BY rank() OVER (ORDER BY k);
SELECT lag(j) OVER (ORDER BY i4)::text, first_value(jb) OVER (ORDER BY u), max(iv) OVER (PARTITION BY by) FROM kinds;
SELECT id, array_agg(dept) OVER (ORDER BY id ROWS BETWEEN 1 PRECEDING AND 1 FOLLOWING EXCLUDE CURRENT ROW) FROM emp;
SELECT f, count(*) OVER (ORDER BY f RANGE BETWEEN 'Infinity' PRECEDING AND 'Infinity' PRECEDING) AS before,
  count(*) OVER (ORDER BY f DESC RANGE BETWEEN 'Infinity' FOLLOWING AND 'Infinity' FOLLOWING) AS after,
  count(*) OVER (ORDER BY f RANGE BETWEEN 'Infinity' PRECEDING AND 1 FOLLOWING) AS upto,
  count(*) OVER (ORDER BY f::numeric RANGE BETWEEN 1 PRECEDING AND 'Infinity' FOLLOWING) AS exact
  FROM (VALUES ('-Infinity'::float8), (1), (2), ('Infinity'), ('NaN'), (NULL)) v (f);
SELECT t, count(*) OVER (ORDER BY t RANGE BETWEEN '2 hours' PRECEDING AND '1 day 1 hour' FOLLOWING)
  FROM (VALUES (time '00:30'), ('01:00'), ('12:00'), ('23:30')) v (t);
SELECT t, count(*) OVER (ORDER BY t RANGE '1 day' PRECEDING)
  FROM (VALUES (timestamptz '-infinity'), ('2024-01-01 00:00+00'), ('2024-01-02 00:00+00'), ('infinity')) v (t);
SELECT i, count(*) OVER (ORDER BY i RANGE BETWEEN 2147483647 PRECEDING AND 2147483647 FOLLOWING) FROM (VALUES (-2147483648), (0), (2147483647)) v (i);
