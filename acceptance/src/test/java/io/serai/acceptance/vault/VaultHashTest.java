package io.serai.acceptance.vault;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.serai.acceptance.PostgresServer;
import io.serai.acceptance.SeraiProcess;
import io.serai.catalog.vault.Hashing;
import io.serai.modeling.vault.hash.HashSql;
import io.serai.modeling.vault.hash.Hasher;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A vault's hashes against published digests, and against the same formulas in PostgreSQL. */
class VaultHashTest {
  private static final String TABLES =
      """
      CREATE SCHEMA hashed;
      CREATE TYPE hashed_mood AS ENUM ('so so');
      CREATE TABLE hashed.t (id int PRIMARY KEY, v text, "B" boolean, c char(6), n numeric, f float8,
        r real, y bytea, d date, t time, ts timestamp, tz timestamptz, i interval, u uuid, j json,
        jb jsonb, e hashed_mood, a text[], s smallint);
      INSERT INTO hashed.t VALUES
        (1, ' aß é ǆ ÿ😀 ', true, 'ab', 1.50, 1e100, 1.1, '\\xab00', '2024-02-29', '01:02:03.5',
          '2024-02-29 01:02:03.004', '2024-02-29 01:02:03+05:30', '1 year -2 days 03:04:05',
          'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11', ' {"b": 1,  "a": 2}', '{"b": 1,  "a": [2.0]}',
          'so so', '{"a b",NULL,c}', -7),
        (2, E'a\\\\b\\\\"c"^^^|||\\n^\\t^\\r\\013\\f', false, '', 'NaN', '-0', 'infinity', '', '0044-03-15 BC',
          '24:00', 'infinity', '-infinity', '0', NULL, '""', 'null', NULL, '{}', 0);
      INSERT INTO hashed.t (id, v) VALUES (3, NULL), (4, ''), (5, '  '), (6, '^^')
      """;

  private static final List<String> COLUMNS =
      List.of(
          "v", "B", "c", "n", "f", "r", "y", "d", "t", "ts", "tz", "i", "u", "j", "jb", "e", "a",
          "s");

  private static final SeraiProcess SERAI = SeraiProcess.shared();
  private static final PostgresServer POSTGRES = PostgresServer.shared();
  private static String database;

  @BeforeAll
  static void createTables() {
    database = POSTGRES.createDatabase("hashed");
    POSTGRES.execute(database, TABLES);
    SERAI.execute(TABLES);
  }

  @AfterAll
  static void dropTables() {
    SERAI.execute("DROP SCHEMA hashed CASCADE", "DROP TYPE hashed_mood");
  }

  @AfterEach
  void dropVault() {
    SERAI.execute("DROP VAULT IF EXISTS hashes");
  }

  @ParameterizedTest
  @CsvSource({"AUTOMATEDV,MD5", "AUTOMATEDV,SHA256", "DATAVAULT4DBT,MD5", "DATAVAULT4DBT,SHA256"})
  void equalsPostgresForEveryType(Hashing.Convention convention, Hashing.Algorithm algorithm)
      throws SQLException {
    Hashing hashing = new Hashing(convention, algorithm);
    HashSql sql = HashSql.forPostgres(hashing);
    String create =
        "CREATE VAULT hashes FROM hashed WITH (hash_convention = '%s', hash_algorithm = '%s'%s)";
    SERAI.execute(create.formatted(convention, algorithm, ""));
    String hashdiff = sql.hashdiff(texts(Hasher.inHashdiffOrder(hashing, COLUMNS, it -> it)));
    assertThat(SERAI.query("SELECT t_hk, hashdiff FROM hashes.sat_t"))
        .containsExactlyInAnyOrderElementsOf(
            atPostgres(sql.key(texts(List.of("id"))) + ", " + hashdiff));
    dropVault();

    List<String> key = COLUMNS.stream().filter(it -> !it.equals("j")).toList();
    String option = key.stream().collect(joining("\", \"", ", business_keys = 't(\"", "\")'"));
    SERAI.execute(create.formatted(convention, algorithm, option));
    assertThat(
            SERAI.query(
                """
                SELECT coalesce(plain_hk, t_hk)
                FROM hashes.hub_t LEFT JOIN hashes.hash_collision ON salted_hk = t_hk"""))
        .containsExactlyInAnyOrderElementsOf(atPostgres(sql.key(texts(key))));
  }

  @ParameterizedTest
  @CsvSource({
    "automatedv, b8c37e33defde51cf91e1e03e51657da, 12fb63c3a951f09e8bbc745f54de545a,"
        + " e9b7eccd9f882bda2b2da7edea0f988d, 8dcffd779e848ff7273b6caeb4698d1e",
    "datavault4dbt, 216aa5e9d6b1284eba09b6b76f8ef4e7, 5b4a76d5ec7754e23cea953745186192,"
        + " df1554bd4cdc8f64b11a14e8a93ffd92, 00000000000000000000000000000000"
  })
  void equalsThePackagesDigests(
      String convention, String number, String text, String composite, String nulls) {
    SERAI.execute(
        """
        CREATE SCHEMA digests;
        CREATE TABLE digests.a (k int PRIMARY KEY, x int, y int); CREATE TABLE digests.b (k text PRIMARY KEY);
        CREATE TABLE digests.c (k int, l int, m text);
        INSERT INTO digests.a VALUES (1001); INSERT INTO digests.b VALUES (' abc-1 ');
        INSERT INTO digests.c VALUES (1001, NULL, 'gb')""",
        "CREATE VAULT hashes FROM digests WITH (business_keys = 'c(k, l, m)', hash_convention = '%s')"
            .formatted(convention),
        "DROP SCHEMA digests CASCADE");
    assertThat(
            SERAI.query(
                "SELECT a_hk, b_hk, c_hk, hashdiff FROM hashes.sat_a, hashes.hub_b, hashes.hub_c"))
        .containsExactly(String.join("|", number, text, composite, nulls));
  }

  private static List<String> texts(List<String> columns) {
    return columns.stream().map(it -> "CAST(\"" + it + "\" AS text)").toList();
  }

  private static List<String> atPostgres(String expressions) throws SQLException {
    try (Connection connection = POSTGRES.connect(database)) {
      return SeraiProcess.query(connection, "SELECT " + expressions + " FROM hashed.t");
    }
  }
}
