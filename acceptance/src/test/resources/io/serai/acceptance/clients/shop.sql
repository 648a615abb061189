CREATE SCHEMA "Odd Schema";
CREATE TABLE customer (
  id integer PRIMARY KEY,
  name varchar(40) NOT NULL DEFAULT 'nobody',
  joined timestamptz(3) DEFAULT now(),
  credit numeric(12,2) DEFAULT 0);
CREATE TABLE line (
  "order" bigint, position smallint, note text, code char(3), price numeric, weight real,
  share double precision, paid boolean, day date, at time, sent timestamp, took interval,
  token uuid, raw bytea, extra jsonb, plain json, tags text[], sizes integer[],
  PRIMARY KEY (position, "order"));
CREATE TABLE "Odd Schema"."Mixed Case" ("A b" integer);
CREATE INDEX ON customer (name DESC, credit NULLS FIRST);
CREATE VIEW rich AS SELECT id, name FROM customer WHERE credit > 100;
CREATE MATERIALIZED VIEW total AS SELECT name, sum(credit) AS credit FROM customer GROUP BY name;
CREATE INDEX total_by_name ON total (name);
