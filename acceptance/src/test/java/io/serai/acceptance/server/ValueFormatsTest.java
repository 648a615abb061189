package io.serai.acceptance.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.acceptance.PostgresServer;
import io.serai.core.column.Heap;
import io.serai.core.error.SeraiException;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.core.value.BinaryFormat;
import io.serai.core.value.Ordering;
import io.serai.core.value.TextFormat;
import io.serai.core.value.Value;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every type's input, output, binary form and order, beside a real PostgreSQL's. */
class ValueFormatsTest {
  private static final long SEED = Long.getLong("serai.seed", 1);
  private static final int COUNT = Boolean.getBoolean("serai.long") ? 30_000 : 1_000;
  private static final ZoneId ZONE = ZoneId.of("America/St_Johns");
  private static final String REFUSED = "refused with ";

  private static Connection postgres;

  @BeforeAll
  static void connect() throws SQLException {
    PostgresServer server = PostgresServer.shared();
    postgres = server.connect(server.createDatabase("formats"));
    execute("SET TimeZone = '" + ZONE + "'; CREATE TYPE mood AS ENUM ('sad', 'ok', 'happy')");
  }

  @AfterAll
  static void disconnect() throws SQLException {
    postgres.close();
  }

  static Stream<Type> types() {
    return Stream.concat(
        Arrays.stream(Kind.values())
            .filter(kind -> kind.standsAlone() && !kind.servesCatalog())
            .map(Type::of),
        Stream.of(
            Type.enumeration("mood", List.of("sad", "ok", "happy")),
            Type.numeric(10, 2),
            Type.numeric(30, 20),
            Type.numeric(5, -2),
            Type.of(Kind.CHAR, 5),
            Type.of(Kind.VARCHAR, 5),
            Type.of(Kind.TIME, 0),
            Type.of(Kind.TIMESTAMPTZ, 2),
            Type.of(Kind.INTERVAL, 1),
            Type.OID,
            Type.NAME,
            Type.BYTE_CHAR,
            Type.arrayOf(Type.TEXT),
            Type.arrayOf(Type.INTEGER),
            Type.arrayOf(Type.BYTEA),
            Type.arrayOf(Type.NUMERIC)));
  }

  static Stream<Type> orderedTypes() {
    return types().filter(type -> type.kind() != Kind.JSON && type.precision() == Type.UNLIMITED);
  }

  @ParameterizedTest
  @MethodSource("types")
  void readsPrintsAndRefusesAsPostgresDoes(Type type) throws SQLException {
    assertThat(differences(type, texts(type))).as("seed " + SEED).isEmpty();
  }

  /** PostgreSQL finds a meaning in some odd texts that Serai refuses, but never another meaning. */
  @ParameterizedTest
  @MethodSource("types")
  void neverMisreadsAMistypedValue(Type type) throws SQLException {
    Samples samples = new Samples(SEED);
    List<String> accepted =
        Stream.generate(() -> samples.mistyped(type))
            .limit(COUNT)
            .filter(text -> !outcome(type, text).startsWith(REFUSED))
            .toList();
    assertThat(accepted).isNotEmpty();
    assertThat(differences(type, accepted)).as("seed " + SEED).isEmpty();
  }

  @ParameterizedTest
  @MethodSource("orderedTypes")
  void sortsAsPostgresDoes(Type type) throws SQLException {
    List<String> texts =
        texts(type).stream().filter(text -> !outcome(type, text).startsWith(REFUSED)).toList();
    Ordering ordering = Ordering.of(type);
    Comparator<Value> byValue = (a, b) -> ordering.compare(a.word(), a.heap(), b.word(), b.heap());
    assertThat(
            texts.stream()
                .sorted(Comparator.comparing(TextFormat.of(type, ZONE)::parse, byValue))
                .toList())
        .isEqualTo(ask("input", "input::" + type + ", place", texts));
  }

  private static List<String> texts(Type type) {
    Samples samples = new Samples(SEED);
    return Stream.concat(
            Samples.edges(type.kind()).stream(),
            Stream.generate(() -> samples.next(type)).limit(COUNT))
        .toList();
  }

  private static List<String> differences(Type type, List<String> texts) throws SQLException {
    execute(
        """
        DO $do$ BEGIN EXECUTE format($sql$
          CREATE OR REPLACE FUNCTION outcome(input text) RETURNS text LANGUAGE plpgsql AS $body$
          DECLARE value %1$s;
          BEGIN
            value := input;
            RETURN concat(value, ' = ', encode(%%s(value), 'hex'));
          EXCEPTION WHEN OTHERS THEN RETURN '%2$s' || SQLSTATE;
          END $body$
        $sql$, (SELECT typsend FROM pg_type WHERE oid = '%1$s'::regtype)); END $do$"""
            .formatted(type, REFUSED));
    List<String> expected = ask("outcome(input)", "place", texts);
    List<String> differences = new ArrayList<>();
    for (int i = 0; i < texts.size(); i++) {
      String actual = outcome(type, texts.get(i));
      if (!actual.equals(expected.get(i))) {
        differences.add("%n[%s] is %s, not %s".formatted(texts.get(i), expected.get(i), actual));
      }
    }
    return differences;
  }

  /** The value's text and bytes, each of which must also read back as the same value. */
  private static String outcome(Type type, String input) {
    TextFormat text = TextFormat.of(type, ZONE);
    Value value;
    try {
      value = text.parse(input);
    } catch (SeraiException refusal) {
      return REFUSED + refusal.state().code();
    }
    BinaryFormat binary = BinaryFormat.of(type);
    Heap bytes = new Heap();
    binary.print(value.word(), value.heap(), bytes);
    Heap heap = new Heap();
    String printed = text.toString(value.word(), value.heap());
    assertThat(Value.of(type, binary.parse(bytes.bytes(), 0, bytes.size(), heap), heap))
        .isEqualTo(value)
        .isEqualTo(text.parse(printed));
    return printed + " = " + HexFormat.of().formatHex(bytes.bytes(), 0, bytes.size());
  }

  private static List<String> ask(String select, String order, List<String> texts)
      throws SQLException {
    String sql = "SELECT %s FROM unnest(?) WITH ORDINALITY AS given (input, place) ORDER BY %s";
    try (PreparedStatement query = postgres.prepareStatement(sql.formatted(select, order))) {
      query.setArray(1, postgres.createArrayOf("text", texts.toArray()));
      List<String> answers = new ArrayList<>();
      try (ResultSet rows = query.executeQuery()) {
        while (rows.next()) {
          answers.add(rows.getString(1));
        }
      }
      return answers;
    }
  }

  private static void execute(String sql) throws SQLException {
    try (Statement statement = postgres.createStatement()) {
      statement.execute(sql);
    }
  }
}
