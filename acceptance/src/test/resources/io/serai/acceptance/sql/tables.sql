CREATE SCHEMA corpus;
CREATE SCHEMA corpus_other;
SET search_path = corpus;
CREATE TABLE dept (id integer PRIMARY KEY, name varchar(20) NOT NULL, budget numeric(10,2), code char(3));
INSERT INTO dept VALUES (1, 'Sales', 1000.5, 'SA'), (2, 'Research', 20000, 'RES'), (3, 'Empty', NULL, NULL);
CREATE TABLE emp (id bigint, dept smallint, name text, pay numeric(8,2), hired date, active boolean DEFAULT true, CONSTRAINT emp_key PRIMARY KEY (id));
INSERT INTO emp VALUES (1, 1, 'Ann', 100, '2020-01-15', true), (2, 1, 'Bo', 250.25, '2021-06-30', false),
  (3, 2, 'Çem', 300, '2019-12-31', NULL), (4, NULL, 'Di', NULL, NULL, true), (5, 2, 'Ann', 100, '2020-01-15', true);
CREATE TABLE a (k integer, x integer, s varchar(5));
INSERT INTO a VALUES (1, 10, 'p'), (1, 10, 'p'), (2, 0, 'q'), (3, NULL, NULL), (NULL, 40, 'r');
CREATE TABLE b (k bigint, y integer, s text);
INSERT INTO b VALUES (1, 100, 'p'), (2, 200, 'z'), (2, NULL, 'q'), (NULL, 400, NULL), (9, 900, 'r');
CREATE TABLE c (k numeric(4,1), z real);
INSERT INTO c VALUES (1, 0.5), (2.5, 1.5), (2, NULL);
CREATE TABLE nothing (n integer);
CREATE TABLE pair (l integer, r integer, note text, PRIMARY KEY (l, r));
INSERT INTO pair VALUES (1, 1, 'one'), (1, 2, 'two');
CREATE TABLE corpus_other.a (k integer, w text);
INSERT INTO corpus_other.a VALUES (1, 'other'), (4, 'more');
CREATE TABLE "Mixed Case" ("Id" integer, "select" text, "a""b" integer, "😀" integer);
INSERT INTO "Mixed Case" VALUES (1, 'from', 2, 3);
CREATE TABLE value (day integer, year integer, position integer, "end" integer, open integer, result integer, time time, interval integer, values integer, rank integer, period integer, system integer);
INSERT INTO value VALUES (1, 2, 3, 4, 5, 6, '07:00', 8, 9, 10, 11, 12);
CREATE TABLE kinds (b boolean, i2 int2, i4 int, i8 int8, n decimal, f4 float(10), f8 double precision, c character(4), v character varying(6), t text, by bytea,
  d date, tm time(2), ts timestamp(3) without time zone, tz timestamp with time zone, iv interval, u uuid, j json, jb jsonb);
INSERT INTO kinds VALUES ('yes', '2', 4, 8, 1.50, 1.25, 2.5, 'ab', 'abc', 'text', '\x01ff', '2024-02-29', '10:11:12.345', '2024-02-29 10:11:12.34567',
  '2024-02-29 10:11:12+02', '1 day 2 hours', 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11', '{"a": 1}', '{"b":[1,2],"a":null}');
INSERT INTO kinds DEFAULT VALUES;
CREATE VIEW staff (who, department) AS SELECT e.name, d.name FROM emp e JOIN dept d ON d.id = dept;
CREATE VIEW headcount AS SELECT department, count(*) FROM staff GROUP BY department;
CREATE MATERIALIZED VIEW payroll AS SELECT dept, sum(pay) AS total FROM emp GROUP BY dept;
