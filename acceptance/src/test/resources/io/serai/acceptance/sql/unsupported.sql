-- PostgreSQL accepts each of these. Serai must refuse it, with a message that holds the words after the arrow.
SELECT * FROM a LEFT JOIN b USING (k); --> LEFT JOIN
SELECT * FROM a RIGHT OUTER JOIN b ON true; --> RIGHT JOIN
SELECT * FROM a NATURAL FULL JOIN b; --> FULL JOIN
SELECT * FROM a, LATERAL (SELECT x) s; --> LATERAL
SELECT * FROM generate_series(1, 3) WITH ORDINALITY AS g (n, i); --> generate_series
SELECT * FROM json_to_record('{}') AS r (n integer); --> column definition list
SELECT * FROM ROWS FROM (generate_series(1, 2)); --> ROWS FROM
SELECT * FROM coalesce(1, 2); --> coalesce
SELECT * FROM current_date; --> current_date
SELECT * FROM a TABLESAMPLE SYSTEM (10); --> TABLESAMPLE
SELECT * FROM ONLY a; --> ONLY
SELECT * FROM pg_class; --> pg_class
SELECT * FROM information_schema.tables; --> information_schema.tables
SELECT k FROM a INTERSECT SELECT k FROM b; --> INTERSECT
SELECT k FROM a EXCEPT ALL SELECT k FROM b; --> EXCEPT
WITH RECURSIVE r (n) AS (SELECT 1 UNION SELECT n FROM r) SELECT * FROM r; --> WITH RECURSIVE
WITH gone AS (DELETE FROM a RETURNING k) SELECT * FROM gone; --> DELETE
SELECT k FROM a WHERE EXISTS (SELECT FROM b WHERE b.k = a.k); --> correlated
SELECT (SELECT max(y) + x FROM b) FROM a; --> correlated
SELECT (SELECT n FROM (SELECT x AS n) s) FROM a; --> correlated
SELECT DISTINCT ON (k) k, x FROM a; --> DISTINCT ON
SELECT rank() OVER (PARTITION BY k ORDER BY x) FROM a; --> window function
SELECT sum(x) OVER (ORDER BY k ROWS BETWEEN UNBOUNDED PRECEDING AND 1 FOLLOWING EXCLUDE TIES) FROM a; --> window function
SELECT sum(x) OVER w FROM a WINDOW w AS (ORDER BY k RANGE CURRENT ROW); --> WINDOW
SELECT k FROM a GROUP BY ROLLUP (k, x); --> ROLLUP
SELECT k FROM a GROUP BY GROUPING SETS ((k), (), CUBE (x)); --> GROUPING SETS
SELECT grouping(k) FROM a GROUP BY k; --> GROUPING
SELECT string_agg(s, ',' ORDER BY s) FROM a; --> string_agg
SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY x) FROM a; --> percentile_cont
SELECT random(); --> random
SELECT current_time; --> current_time
SELECT k FROM a ORDER BY k FETCH FIRST 1 ROW WITH TIES; --> WITH TIES
SELECT k FROM a LIMIT (SELECT 1); --> subquery in LIMIT
SELECT k FROM a FOR UPDATE; --> FOR UPDATE
SELECT k INTO copied FROM a; --> SELECT INTO
SELECT ARRAY[[1, 2], [3, 4]]; --> array
SELECT ARRAY(SELECT 1); --> array
SELECT '{1}'::integer[]; --> array
SELECT 1 = ANY ('{1,2}'); --> array
SELECT jb['a'] FROM kinds; --> subscript
SELECT s LIKE ANY (SELECT s FROM b) FROM a; --> ANY
SELECT ROW(1, 2); --> row constructor
SELECT (k, s) IN (SELECT k, s FROM b) FROM a; --> row constructor
SELECT a FROM a; --> whole-row
SELECT count(a.*) FROM a; --> whole-row
SELECT (a).k FROM a; --> field
SELECT (d, d) OVERLAPS (d, d) FROM kinds; --> OVERLAPS
SELECT make_interval(days => 1); --> by name
SELECT concat(VARIADIC ARRAY['a']); --> VARIADIC
SELECT s COLLATE "en-x-icu" FROM a; --> collation
SELECT 'a' IS NFC NORMALIZED; --> NFC
SELECT B'101'; --> bit string
SELECT U&'\0041'; --> U&
SELECT '1'::money; --> money
SELECT time with time zone '10:00+01'; --> timetz
SELECT iv::interval day FROM kinds; --> INTERVAL DAY
INSERT INTO a VALUES (1) RETURNING k; --> RETURNING
INSERT INTO dept VALUES (1, 'x') ON CONFLICT DO NOTHING; --> ON CONFLICT
UPDATE a SET x = y FROM b WHERE a.k = b.k; --> FROM
UPDATE a SET (k, x) = (SELECT 1, 2); --> several columns
DELETE FROM a USING b WHERE a.k = b.k; --> USING
MERGE INTO a USING c ON a.k = c.k WHEN MATCHED THEN DELETE; --> MERGE
CREATE TABLE t (id serial); --> serial
CREATE TABLE t (id integer GENERATED ALWAYS AS IDENTITY); --> GENERATED
CREATE TABLE t (id integer UNIQUE); --> UNIQUE
CREATE TABLE t (id integer, CHECK (id > 0)); --> CHECK
CREATE TABLE t (id integer REFERENCES dept); --> REFERENCES
CREATE TABLE t (id integer) PARTITION BY RANGE (id); --> PARTITION BY
CREATE TABLE t (LIKE a); --> LIKE
CREATE TABLE t (at timestamp DEFAULT 'now'); --> 'now'
CREATE TEMPORARY TABLE t (id integer); --> TEMPORARY
CREATE INDEX ON a (k); --> CREATE INDEX
ALTER TABLE a ADD COLUMN extra integer; --> ADD
ALTER TABLE a RENAME COLUMN k TO key; --> RENAME
REFRESH MATERIALIZED VIEW payroll; --> REFRESH
CREATE MATERIALIZED VIEW v AS SELECT * FROM emp WHERE hired > now() - interval '1 day'; --> now in a materialized view
CREATE MATERIALIZED VIEW v AS SELECT current_user AS who; --> current_user in a materialized view
CREATE MATERIALIZED VIEW v AS SELECT age(hired) FROM emp; --> age in a materialized view
CREATE MATERIALIZED VIEW v AS SELECT random(); --> random
CREATE MATERIALIZED VIEW v AS SELECT * FROM emp WHERE hired > 'today'; --> 'today'
EXPLAIN ANALYZE SELECT 1; --> ANALYZE
EXPLAIN (FORMAT JSON) SELECT 1; --> options
SAVEPOINT here; --> SAVEPOINT
GRANT SELECT ON a TO PUBLIC; --> GRANT
