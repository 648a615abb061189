-- PostgreSQL accepts each of these. Serai must refuse it, with a message that holds the words after the arrow.
SELECT * FROM a TABLESAMPLE SYSTEM (10); --> TABLESAMPLE
WITH gone AS (DELETE FROM a RETURNING k) SELECT * FROM gone; --> DELETE
SELECT current_time; --> current_time
SELECT k FROM a FOR UPDATE; --> FOR UPDATE
SELECT k INTO copied FROM a; --> SELECT INTO
SELECT s COLLATE "en-x-icu" FROM a; --> collation
SELECT B'101'; --> bit string
SELECT U&'\0041'; --> U&
SELECT '1'::money; --> money
SELECT time with time zone '10:00+01'; --> timetz
SELECT iv::interval day FROM kinds; --> INTERVAL DAY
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
ALTER TABLE a ADD COLUMN extra integer; --> ADD
ALTER TABLE a RENAME COLUMN k TO key; --> RENAME
REFRESH MATERIALIZED VIEW payroll; --> REFRESH
CREATE MATERIALIZED VIEW v AS SELECT current_user AS who; --> current_user in a materialized view
CREATE MATERIALIZED VIEW v AS SELECT now() - hired FROM emp; --> now()
CREATE MATERIALIZED VIEW v AS SELECT random(); --> random
CREATE MATERIALIZED VIEW v AS SELECT * FROM emp WHERE hired > 'today'; --> 'today'
SAVEPOINT here; --> SAVEPOINT
GRANT SELECT ON a TO PUBLIC; --> GRANT
SELECT format('%s', VARIADIC ARRAY[k] || x) FROM a; --> VARIADIC
EXPLAIN (FORMAT JSON) SELECT 1; --> JSON
SELECT hashtext(s) FROM b; --> hashtext
