package io.serai.acceptance.vault.export;

import io.serai.warehouse.Row;
import io.serai.warehouse.Warehouse;
import java.nio.file.Path;
import java.util.List;

/** Local schemas with each kind of table that a vault knows, and with awkward names and values. */
final class Shop {
  static final String ODD = "shop.\"=1+1 ${x}} :?a \"\"'\\\"";

  private static final String SQL =
      """
      CREATE SCHEMA shop;
      CREATE SCHEMA crm;
      CREATE TYPE mood AS ENUM ('low', 'high');
      CREATE TABLE shop.customer (
        id integer PRIMARY KEY, name varchar(40), email text, phone text,
        referrer integer REFERENCES shop.customer);
      CREATE TABLE shop.product (code text PRIMARY KEY, "Price" numeric(8,2), price numeric);
      CREATE TABLE shop."order" (
        id bigint PRIMARY KEY, customer_id integer REFERENCES shop.customer, "date" date);
      CREATE TABLE shop.line (
        order_id bigint REFERENCES shop."order", code text REFERENCES shop.product, quantity smallint,
        PRIMARY KEY (order_id, code));
      CREATE TABLE shop.visit (visit_no integer, page text);
      CREATE TABLE @odd (
        id uuid PRIMARY KEY, "@SUM(A1)" boolean, "_x0041_\t$1 " real, rowid double precision,
        padded char(4), loose bpchar, bytes bytea, at time(3), since timestamptz, span interval,
        plain json, parsed jsonb, tags text[], mood mood);
      CREATE TABLE crm.client (client_no integer PRIMARY KEY, segment text);
      INSERT INTO shop.customer VALUES
        (1, 'Ada', 'ada@example.org', '', NULL), (2, 'Bo, "B" \\', NULL, E'1\\n2', 1);
      INSERT INTO shop.product VALUES ('a', 1.50, 1.500), ('A ', NULL, 'NaN');
      INSERT INTO shop."order" VALUES (10, 1, '2026-02-03'), (11, NULL, 'infinity');
      INSERT INTO shop.line VALUES (10, 'a', 2), (10, 'A ', NULL);
      INSERT INTO shop.visit VALUES (1, '/'), (2, '/');
      INSERT INTO @odd VALUES
        ('00000000-0000-0000-0000-000000000001', true, 0.1, 1e-300, 'a', 'b  ', '\\x00ff', '24:00',
         '0044-03-15 12:00+00 BC', '1 mon -2 days 00:00:00.5', '{"a":  1, "a": 2}', 'null',
         ARRAY['😀', NULL, '}'], 'low');
      INSERT INTO @odd (id) VALUES ('00000000-0000-0000-0000-000000000002');
      INSERT INTO crm.client VALUES (1, 'gold')"""
          .replace("@odd", ODD);

  private Shop() {}

  static Warehouse open(Path folder) {
    Warehouse warehouse = Warehouse.open(folder);
    warehouse.execute(SQL);
    return warehouse;
  }

  static List<String> rows(Warehouse warehouse, String sql, Object... parameters) {
    return warehouse.execute(sql, parameters).rows().stream().map(Row::toString).toList();
  }
}
