-- Each must give PostgreSQL's columns and rows: by itself, as a view, and as a materialized view.

-- Constants and their types
SELECT 1, 2147483647, 2147483648, -2147483648, -2147483649, 9223372036854775807, 9223372036854775808, -9223372036854775808;
SELECT 1.0, .5, 5., 1e3, 1.5E-2, -0.0, 007, - -3, +4, -(5);
SELECT 'a', NULL, true, FALSE, '';
SELECT 'it''s', E'a\tb\\\'\x41\101\u00e9\U0001F600\uD83D\uDE00\q', e'\303\251', 'back\slash';
SELECT $$it's$$, $tag$a $$ b$tag$, $é$x$é$, N'national';
SELECT 'one'
  -- between the parts
  'two';
SELECT /* outer /* inner */ still */ 1 +/* here */ 2, 3*-1, 2<-1, 1!=2, 1<>1;
SELECT 1 AS "Quoted", 2 AS Folded, 3 AS ÉtÉ, 4 AS select, 5 value, 6 between, 7 at, 8 AS a$b, 9 "two words";
SELECT 1 AS a_name_that_is_longer_than_the_sixty_three_bytes_that_postgresql_keeps, 2 AS ééééééééééééééééééééééééééééééééééééé;
SELECT date '2024-02-29', time '10:00', timestamp '2024-01-01 10:00', timestamp with time zone '2024-01-01 10:00+02', timestamptz '2024-01-01', time without time zone '01:02';
SELECT integer '1', double precision '1.5', numeric(4,1) '1.25', varchar(2) 'abc', char 'abc', char(2) 'abc', bool 't', pg_catalog.int8 '3', timestamp(0) '2024-01-01 10:00:00.7', timestamptz(1) '2024-01-01 10:00:00.77', national character varying 'x';
SELECT CAST(interval '90' day AS interval), CAST(interval '3' month AS interval), CAST(interval '1' year AS interval), CAST(interval '1.9' hour AS interval), CAST(interval '-5' minute AS interval), interval '1.55' second(1), interval(0) '1.6 sec', CAST('2'::interval day AS interval);
SELECT CAST(interval '1-2' year to month AS interval), CAST(interval '1 2' day to hour AS interval), CAST(interval '1 2:03:04' day to minute AS interval), CAST(interval '1:30' minute to second AS interval), CAST(interval '1:30' hour to minute AS interval), CAST(interval '14 months 3 days' year AS interval);
SELECT 'abc'::char, 'abc'::char(5), 'abc'::varchar(2), 'abc'::bpchar, 1.255::decimal(5,2), 15::numeric(3,-1), 1::float, 1::float(24), 1::real, 1::smallint, '1'::"int4";
SELECT CAST('1' AS bigint), CAST(1.5 AS integer), CAST(NULL AS date), '1'::text::int::numeric, -1::bigint, '2020-01-01'::timestamp(9);
SELECT date(ts), text(i4), int8(i2), float8(n), int4('3') FROM kinds;
SELECT * FROM kinds;
SELECT 'x' COLLATE "C", name COLLATE "POSIX" FROM emp;

-- Precedence
SELECT 1 + 2 * 3, (1 + 2) * 3, 7 - 2 - 1, 2 ^ 3 ^ 2, -2 ^ 2, 7 % 4 * 2, 1 + 2 || 'x', 1 OPERATOR(pg_catalog.+) 2 * 3;
SELECT NOT true AND false, NOT (true AND false), true OR true AND false, NOT 1 = 2, true = NOT false, 1 < 2 IS TRUE, NULL IS NULL IS NULL, 1 IS NULL = false;
SELECT 1 BETWEEN 0 AND 2 AND false, 'a' || 'b' LIKE 'a%', 1 IN (1) = true, 1 + 1 IN (2), NOT 1 IN (2), 1 = ANY (SELECT 1) = true;

-- Output names
SELECT k, a.x, corpus.a.s, (k), k + 1, k::text, (k + 1)::text, 1::int::bigint, upper(s), upper(s)::varchar(3) FROM a;
SELECT CASE WHEN k > 1 THEN x END, CASE WHEN k > 1 THEN 0 ELSE x END, CASE WHEN k > 1 THEN 0 ELSE 1::int END, CAST(CASE WHEN true THEN 1 END AS text) FROM a;
SELECT coalesce(k, 0), nullif(k, 1), greatest(k, x), least(k, 2.5), EXISTS (SELECT), (SELECT max(y) FROM b), (SELECT 1 AS one), (SELECT 1)::text, NOT EXISTS (SELECT) FROM a;
SELECT trim(' a '), trim(LEADING 'x' FROM 'xxa'), trim(TRAILING FROM 'a  '), trim(BOTH FROM 'xax', 'x'), trim('xax', 'x'), position('b' IN 'abc'), overlay('abcd' PLACING 'X' FROM 2 FOR 2);
SELECT substring('abcdef' FROM 2 FOR 3), substring('abcdef' FOR 2), substring('abcdef' FOR 2 FROM 3), substring('abcdef' FROM 4), substring('abcdef', 2, 2), left('abc', 1), pg_catalog.lower('A');
SELECT extract(year FROM hired), extract('month' FROM hired), EXTRACT(DOW FROM hired), hired::timestamp AT TIME ZONE 'Asia/Tokyo' FROM emp;
SELECT "Id", "select", "a""b", "😀", '😀' || m."select" FROM "Mixed Case" m WHERE"Id"=1;
SELECT day, year, position, "end", open, result, time, interval, values, rank, period, system, value.end FROM value;

-- Predicates and conditionals
SELECT active IS TRUE, active IS NOT TRUE, active IS FALSE, active IS NOT FALSE, active IS UNKNOWN, active IS NOT UNKNOWN, pay ISNULL, pay NOTNULL FROM emp;
SELECT k IS DISTINCT FROM 1, k IS NOT DISTINCT FROM x, k IS DISTINCT FROM NULL, NULL IS NOT DISTINCT FROM k, NULL IS NULL, 'a' IS NOT NULL FROM a;
SELECT j IS DISTINCT FROM NULL FROM kinds;
SELECT k BETWEEN 1 AND 2, k NOT BETWEEN 2 AND x, k BETWEEN SYMMETRIC 2 AND 1, k NOT BETWEEN SYMMETRIC x AND 2, k BETWEEN '1' AND 1.5 FROM a;
SELECT k IN (1, 3), k NOT IN (1, 3), k IN (1, NULL), k NOT IN (1, NULL), k IN (x, 2), k IN (1.5, '2.0'), s IN ('p', 'longer than five'), '1' IN (1, 2) FROM a;
SELECT code IN ('SA', 'RES '), code = 'SA ', name IN ('Sales') FROM dept;
SELECT k = ANY (ARRAY[1, 2.5, NULL]), k <> ALL (ARRAY[x, 2]), s::text = ANY ((ARRAY['p'::varchar, 'q'::varchar])::text[]), s LIKE ANY (ARRAY['p%']), k < ALL (ARRAY['3']::int[]) FROM a;
SELECT z IN (0.5, 1), z = 0.5 FROM c;
SELECT name LIKE 'A%', name NOT LIKE '_o', name ILIKE 'a%', name NOT ILIKE 'B%', name || '%' LIKE '%#%' ESCAPE '#' FROM emp;
SELECT CASE k WHEN 1 THEN 'one' WHEN 2.0 THEN 'two' END, CASE 'a' WHEN 'a' THEN 1 ELSE 2.5 END, CASE WHEN x <> 0 THEN 10 / x ELSE -1 END FROM a;
SELECT CASE WHEN id = 1 THEN name ELSE name END, CASE WHEN id = 1 THEN name END, CASE WHEN id = 1 THEN name ELSE code END, CASE WHEN id = 1 THEN code ELSE name END, CASE WHEN 't' THEN NULL END FROM dept;
SELECT coalesce(budget, 0), coalesce(budget, budget), coalesce(code, 'none'), coalesce(NULL, NULL), coalesce(name), coalesce(NULL, id, 1.5::real) FROM dept;
SELECT * FROM a WHERE 'yes';
SELECT * FROM a WHERE NULL;

-- FROM
SELECT;
SELECT FROM a;
SELECT 1 WHERE false;
TABLE a;
SELECT a.*, b.*, * FROM a, b;
SELECT corpus.a.* FROM a;
SELECT * FROM a CROSS JOIN c;
SELECT * FROM a AS t (p, q) WHERE p = 1 AND t.s = 'p';
SELECT * FROM a JOIN b ON a.k = b.k AND y > x;
SELECT * FROM c, a INNER JOIN b ON a.k = b.k WHERE c.k = a.k;
SELECT * FROM a JOIN b JOIN c ON b.k = c.k ON a.k = b.k;
SELECT * FROM nothing, (a JOIN (b CROSS JOIN c) ON a.k = c.k);
SELECT * FROM a JOIN b USING (k);
SELECT * FROM b JOIN a USING (s, k);
SELECT k, a.k, b.k, c.k FROM a JOIN b USING (k) JOIN c USING (k);
SELECT * FROM a JOIN c USING (k) JOIN b USING (k);
SELECT k + 1, count(*) FROM a JOIN c USING (k) GROUP BY k;
SELECT a.*, u.*, u.k FROM a JOIN b USING (k) AS u;
SELECT * FROM a NATURAL JOIN b;
SELECT * FROM a NATURAL INNER JOIN b NATURAL JOIN c, nothing;
SELECT * FROM c NATURAL JOIN dept;
SELECT * FROM a JOIN b NATURAL JOIN c USING (k);
SELECT * FROM dept NATURAL JOIN (SELECT 'Sales'::varchar(9) AS name)AS s;
SELECT j.*, j.k FROM (a JOIN b USING (k, s)) AS j;
SELECT p, y FROM c, ((a JOIN b ON a.k = b.k)) j (p) WHERE p = c.k;
SELECT x, w FROM a, corpus_other.a WHERE corpus.a.k = corpus_other.a.k;
SELECT corpus_other.a.*, x AS t1 FROM a JOIN corpus_other.a USING (k);
SELECT boss.name, e.name FROM emp boss JOIN emp e ON e.dept = boss.dept AND e.id > boss.id;
SELECT * FROM (SELECT k, x + 1 AS x1, 'lit' AS l FROM a) s WHERE x1 > 1;
SELECT * FROM (SELECT k, k FROM a) s;
SELECT * FROM ((SELECT 1) UNION ALL (SELECT 2)) s (n), (((SELECT 3))) t;
SELECT * FROM ((SELECT k FROM a) s JOIN b USING (k));
SELECT * FROM staff;
SELECT s.who, h.count FROM staff s JOIN headcount h USING (department);
SELECT name, total FROM dept JOIN payroll ON dept = id;

-- VALUES and WITH
VALUES (1, 'a'), (2.5, NULL), (NULL, 'c');
VALUES (NULL), (NULL);
VALUES ('2020-01-01'), (date '2021-01-01');
VALUES ('a'::varchar(3), 'a'::varchar(3)), ('b'::varchar(3), 'b'::varchar(4));
VALUES (1), ((SELECT max(k) FROM a)), (1 + 1);
SELECT * FROM (VALUES (1, 'one'), (2, 'two')) v (k, word) JOIN a USING (k);
WITH w AS (SELECT k, x FROM a) SELECT * FROM w, w AS v WHERE w.k = v.k;
WITH w (n) AS (VALUES (1)), v AS MATERIALIZED (SELECT n + 1 AS m FROM w), unused AS NOT MATERIALIZED (TABLE b) SELECT * FROM v, w;
WITH a AS (SELECT k + 100 AS k FROM a) SELECT a.k, real_a.k FROM a, corpus.a real_a;
WITH w AS (SELECT 1 AS n) SELECT (WITH w AS (SELECT n + 1 AS n FROM w) SELECT n FROM w), n FROM w;
WITH w AS (SELECT k FROM a) SELECT k FROM w UNION SELECT k FROM b WHERE k IN (SELECT k FROM w);
WITH recursive AS (SELECT 1) SELECT * FROM recursive;

-- Grouping
SELECT count(*), count(x), sum(x), min(x), max(s), round(avg(x), 6) FROM a;
SELECT count(*), sum(n), max(n), avg(n) FROM nothing;
SELECT sum(i2), sum(i4), sum(i8), sum(n), sum(f4), sum(f8), sum(iv), avg(f4), avg(f8), avg(iv), round(avg(i8), 4), round(avg(n), 4) FROM kinds;
SELECT min(i2), max(n), min(f4), max(c), min(v), max(t), min(d), max(tm), min(ts), max(tz), min(iv), count(j), count(DISTINCT jb) FROM kinds;
SELECT count(NULL), count('a'), count(1), min('a'), max(NULL), sum(1), count(ALL k) FROM a;
SELECT count(DISTINCT k), sum(DISTINCT x), round(avg(DISTINCT x), 6), count(k ORDER BY x) FROM a;
SELECT k, count(*) FILTER (WHERE x > 0), sum(100 / x) FILTER (WHERE x <> 0), count(DISTINCT s) FILTER (WHERE x IS NOT NULL) FROM a GROUP BY k;
SELECT k, sum(x) FROM a GROUP BY 1;
SELECT k % 2 AS parity, count(*) FROM a GROUP BY parity;
SELECT x AS k, count(*) FROM a GROUP BY k, x;
SELECT (k + 1) * 2, count(*) FROM a GROUP BY a.k + 1;
SELECT upper(s), length(s) FROM a GROUP BY s;
SELECT upper(s::varchar), s::varchar FROM b GROUP BY s::varchar;
SELECT k::bigint + 1, k::bigint + 0.5 FROM a GROUP BY k::bigint;
SELECT dept::int::bigint, concat(name::varchar, '!'), nullif(name::varchar, 'Bo') FROM emp GROUP BY dept::int, name::varchar;
SELECT k, x FROM a GROUP BY (k, x), k;
SELECT count(*) FROM a GROUP BY ();
SELECT 1 FROM nothing GROUP BY ();
SELECT 'all', count(*) FROM nothing GROUP BY 1;
SELECT date_trunc('month', hired), 'month', count(*) FROM emp GROUP BY 1, 2;
SELECT * FROM a GROUP BY 1, 2, 3;
SELECT d.*, count(*) FROM dept d JOIN emp ON dept = d.id GROUP BY d.id HAVING budget > 0;
SELECT note, count(*) FROM pair GROUP BY r, l;
SELECT name FROM dept JOIN pair ON l = id GROUP BY id, r;
SELECT dept FROM emp GROUP BY dept HAVING sum(pay) > 350 AND count(*) > 1;
SELECT 1 FROM a HAVING count(*) > 1;
SELECT 1 FROM nothing HAVING true;
SELECT sum(x) + sum(x), sum(x + k) FROM a;
SELECT k IN (SELECT k FROM b), count(*) FROM a GROUP BY k IN (SELECT k FROM b);
SELECT k, k IN (SELECT k FROM b), sum(x) > ALL (SELECT k FROM b WHERE k > 0), (SELECT count(*) FROM b) FROM a GROUP BY k;
SELECT sum(x * (SELECT max(k) FROM b)), count(*) FILTER (WHERE k IN (SELECT k FROM b)) FROM a;
SELECT count(*);
SELECT DISTINCT k, x FROM a;
SELECT DISTINCT count(*) FROM a GROUP BY k;
SELECT ALL k FROM a;

-- UNION
SELECT k FROM a UNION SELECT k FROM b;
SELECT k, s FROM a UNION ALL SELECT k, s FROM b UNION ALL SELECT k, 'c' FROM c;
SELECT k FROM a UNION SELECT k FROM b UNION ALL SELECT k FROM a;
SELECT k FROM a UNION ALL (SELECT k FROM b UNION DISTINCT SELECT k FROM a);
SELECT NULL AS first UNION ALL SELECT 1 AS second UNION ALL SELECT '2';
SELECT 'a' UNION SELECT 'a' UNION SELECT NULL;
SELECT '2020-01-01' UNION ALL SELECT hired FROM emp;
SELECT name, budget FROM dept UNION ALL SELECT name, budget FROM dept;
SELECT budget FROM dept UNION ALL SELECT pay FROM emp;
SELECT 16777217 UNION SELECT 16777216::real UNION SELECT 1::float8;
VALUES (1) UNION TABLE nothing;
SELECT FROM a UNION ALL SELECT FROM b;

-- Subqueries
SELECT name FROM emp WHERE pay > (SELECT avg(pay) FROM emp);
SELECT (SELECT n FROM nothing), ((SELECT 1) + 1), ((SELECT 1) UNION SELECT 1), (VALUES (3)), (SELECT 'a');
SELECT k FROM a WHERE EXISTS (SELECT * FROM b WHERE y > 500) AND NOT EXISTS (SELECT 1 FROM nothing);
SELECT k FROM a WHERE k IN (SELECT k FROM b);
SELECT k FROM a WHERE k NOT IN (SELECT k FROM b);
SELECT k FROM a WHERE k NOT IN (SELECT k FROM b WHERE k IS NOT NULL);
SELECT k, k IN (SELECT k FROM c), k NOT IN (SELECT n FROM nothing), k IN ((SELECT 1)), k IN ((SELECT 1), 2), '1' IN (SELECT k FROM b) FROM a;
SELECT k, k > ANY (SELECT k FROM c), k <= ALL (SELECT k FROM c), k <> ALL (SELECT k FROM b), k = SOME (SELECT k FROM b), k = ALL (SELECT 1), k <> ANY (SELECT k FROM c) FROM a;
SELECT id FROM emp WHERE hired < ANY (SELECT ts FROM kinds) AND name NOT IN (SELECT name FROM dept);
SELECT * FROM c, a JOIN b ON a.k = b.k AND y IN (SELECT x * 10 FROM a);
SELECT k FROM a WHERE k IN (SELECT k FROM a WHERE x IN (SELECT y / 10 FROM b));
SELECT dept FROM emp GROUP BY dept HAVING sum(pay) = (SELECT max(total) FROM payroll);
