package io.serai.acceptance.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.acceptance.PostgresServer;
import io.serai.acceptance.SeraiProcess;
import java.sql.Connection;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Every type arrives as PostgreSQL has it, by snapshot and by stream. */
class TypesTest {
  /** A type, then its values, with a bar between them. */
  private static final List<String> SAMPLES =
      """
      boolean | t | f
      smallint | -32768 | 32767
      integer | -2147483648 | 0 | 2147483647
      bigint | -9223372036854775808 | 9223372036854775807
      numeric | NaN | Infinity | -Infinity | 1.0 | 1.00 | -0.000000000000000000000000000001 | 1e200
      numeric(12,2) | NaN | -9999999999.99 | 0 | 0.05
      numeric(38,10) | 9999999999999999999999999999.9999999999 | -1
      real | NaN | -Infinity | -0 | 1e-45 | 3.4028235e38 | 0.1
      double precision | NaN | Infinity | -0 | 5e-324 | 1.7976931348623157e308 | 0.30000000000000004
      char(4) | | a | żółć
      varchar(9) | | tea | 🐫 caravan
      text | | \\N | \\. | back\\slash | NULL | longer than seven bytes
      bytea | | \\x00 | \\x5c0a09ff000102030405
      date | infinity | -infinity | 4713-01-01 BC | 5874897-12-31 | 2011-12-30 | 1582-10-10
      time | 00:00 | 24:00 | 23:59:59.999999
      time(0) | 12:30:45
      timestamp | infinity | -infinity | 0001-01-01 BC | 294276-12-31 23:59:59.999999
      timestamptz | infinity | 2011-12-30 12:00+13 | 1800-01-01 00:00+05:53:28 | 0044-03-15 12:00Z BC
      timestamptz(3) | 2020-02-29 23:59:59.999Z
      interval | 0 | 1 year -2 mons 3 days -04:05:06.789 | -178000000 years | 24 hours | 1 day
      interval day to second(2) | 3 days 04:05:06.78
      interval year | 5 years
      uuid | 00000000-0000-0000-0000-000000000000 | a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11
      json | null | {"b": 1,  "a": "\\u0000", "a": []}
      jsonb | null | {"b": 1.50,  "a": "line\\nbreak", "aa": [true]}
      mood | sad | very happy
      price | 12.5
      discount | 0.25
      integer[] | {} | {1,NULL} | [2:3]={4,5} | {{1},{2}}
      text[] | {"a,b","c\\"d",""}
      timestamptz[] | {"2020-06-01 12:00+02"}
      interval[] | {"1 day 2 hours"}
      bytea[] | {"\\\\x00ff"}
      mood[] | {sad} | {"very happy",NULL}
      char(3)[] | {a,"",NULL}
      numeric(6,2)[] | {1.5,NaN}
      discount[] | {0.25}
      jsonb[] | {"null",NULL,"[1, 2]"}
      inet[] | {192.0.2.1/24}
      box[] | {(1,1),(0,0);(2,2),(1,1)}
      pair[] | {"(1,x)"}
      int2vector | 1 2
      double precision[] | {0.30000000000000004}
      daterange | empty | [2020-01-31,)
      timetz | 12:00+05:30
      inet | 192.0.2.1/24 | 2001:db8::1
      money | -12.34
      bit varying | 101
      tsvector | a fat cat
      point | (0.1,2)
      "char" | x
      oid | 4294967295
      pair | (1,"x y")
      """
          .lines()
          .toList();

  private static final String TYPES =
      """
      CREATE TYPE mood AS ENUM ('very happy', 'sad');
      CREATE DOMAIN price AS numeric(8,2);
      CREATE DOMAIN discount AS price CHECK (VALUE < 1);
      CREATE TYPE pair AS (n int, t text)
      """;

  @Test
  void valuesSurviveSnapshotAndStreamWhateverTheRolesSettings() throws SQLException {
    try (Mirroring m = new Mirroring()) {
      m.write(
          TYPES,
          """
          CREATE ROLE eccentric LOGIN SUPERUSER PASSWORD 'x';
          ALTER ROLE eccentric SET DateStyle = 'German, DMY';
          ALTER ROLE eccentric SET IntervalStyle = sql_standard;
          ALTER ROLE eccentric SET TimeZone = 'Asia/Kolkata';
          ALTER ROLE eccentric SET bytea_output = escape;
          ALTER ROLE eccentric SET extra_float_digits = -5;
          ALTER ROLE eccentric SET standard_conforming_strings = off;
          ALTER ROLE eccentric SET default_transaction_read_only = on;
          ALTER ROLE eccentric SET default_transaction_isolation = serializable
          """);
      String[] tables =
          IntStream.range(0, SAMPLES.size()).mapToObj(i -> "t" + i).toArray(String[]::new);
      m.write(forEachType("CREATE TABLE %1$s (origin text, v %2$s)"));
      m.write(forEachType("INSERT INTO %1$s SELECT 'snapshot', v::%2$s FROM unnest(%3$s) v"));
      m.attachAs("eccentric", "password = 'x'");
      m.assertMirrored(tables);

      // With no key, an update finds its row only if stream and snapshot agree on every value.
      m.write(forEachType("UPDATE %1$s SET origin = 'updated'"));
      m.write(forEachType("INSERT INTO %1$s SELECT 'stream', v::%2$s FROM unnest(%3$s) v"));
      m.assertMirrored(tables);
    }
  }

  @Test
  void controlCharactersAndOtherEncodingsArriveAsTheyAre() throws SQLException {
    PostgresServer postgres = PostgresServer.shared();
    postgres.execute(
        "postgres", "CREATE DATABASE latin ENCODING 'LATIN1' LOCALE 'C' TEMPLATE template0");
    try (Mirroring m = new Mirroring(postgres, "latin")) {
      String insert =
          "INSERT INTO \"Café\" SELECT chr(n), 'é' || chr(n) FROM generate_series(1, 255) n";
      m.write("CREATE TABLE \"Café\" (\"a \"\"b\" text, ü text)", insert);
      m.attach();
      m.sync();
      m.write(insert);
      m.assertMirrored("\"Café\"");
    }
  }

  @Test
  void bytesThatAreNotTextStopTheSourceUntilTheyAreCorrected() throws SQLException {
    PostgresServer postgres = PostgresServer.shared();
    postgres.execute(
        "postgres", "CREATE DATABASE raw ENCODING 'SQL_ASCII' LOCALE 'C' TEMPLATE template0");
    try (Mirroring m = new Mirroring(postgres, "raw")) {
      m.write("CREATE TABLE note (body text)");
      m.attach();
      m.sync();
      m.write("INSERT INTO note VALUES (chr(233))");
      assertThat(m.refusal("SYNC @")).contains("invalid byte sequence");
      m.write("UPDATE note SET body = 'e'");
      m.assertMirrored("note");
    }
  }

  @Test
  void columnsKeepTheirTypesAndEnumsTheirOrder() throws SQLException {
    try (Mirroring m = new Mirroring()) {
      m.write(
          TYPES,
          "CREATE TABLE t (a numeric(12,2), b varchar(9), c char(4), d discount, e inet, f mood)",
          "INSERT INTO t (f) VALUES ('sad'), ('very happy')");
      m.attach();
      List<String> types = new ArrayList<>();
      try (Connection serai = SeraiProcess.shared().connect();
          Statement statement = serai.createStatement()) {
        ResultSetMetaData columns =
            statement.executeQuery("SELECT * FROM " + m.name + ".t").getMetaData();
        for (int i = 1; i <= 4; i++) {
          types.add(
              columns.getColumnType(i) + ":" + columns.getPrecision(i) + "," + columns.getScale(i));
        }
      }
      assertThat(types)
          .containsExactly(
              Types.NUMERIC + ":12,2",
              Types.VARCHAR + ":9,0",
              Types.CHAR + ":4,0",
              Types.NUMERIC + ":8,2");
      assertThat(m.query("SELECT f FROM @.t ORDER BY f")).containsExactly("very happy", "sad");
    }
  }

  /** One script, with the table, the type and an array of its values put in for each sample. */
  private static String forEachType(String statement) {
    List<String> script = new ArrayList<>();
    for (int i = 0; i < SAMPLES.size(); i++) {
      List<String> parts = List.of(SAMPLES.get(i).split(" ?\\| ?", -1));
      String values = "ARRAY[NULL, '" + String.join("', '", parts.subList(1, parts.size())) + "']";
      script.add(statement.formatted("t" + i, parts.get(0), values));
    }
    return String.join(";", script);
  }
}
