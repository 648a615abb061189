package io.serai.warehouse;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * Skipping loses no row: a condition gives the same rows as a form of it that no scan sees into.
 */
class RandomFiltersTest extends WarehouseFixture {
  private static final int ROWS = 2500;
  private static final int QUERIES = Boolean.getBoolean("serai.long") ? 3000 : 70;
  private static final String LONG = "long".repeat(70);

  private static final List<Domain> DOMAINS =
      List.of(
          new Domain("boolean", "f|t"),
          new Domain("smallint", "-32768|-1|0|1|7|32767"),
          new Domain("int", "-2147483648|-5|0|3|4|1000|2147483647"),
          new Domain("bigint", "-9223372036854775808|-1|0|256|9223372036854775807"),
          new Domain("numeric(9,2)", "-10.5|-0.01|0|0.01|1|1.004|1.005|99.99|NaN"),
          new Domain("numeric", "-Infinity|-1e30|-2|0|0.00|1|1.0|1.00|1.5|2|3|1e30|Infinity|NaN"),
          new Domain("real", "-Infinity|-1.5|-0|0|0.1|3e38|Infinity|NaN"),
          new Domain("float8", "-Infinity|-1e300|-1|-0|0|5e-324|0.1|Infinity|NaN"),
          new Domain("text", "|a|a |a%|ab|abcdefg|abcdefgh|abcdefgi|b|" + LONG + "|é"),
          new Domain("varchar(9)", "|a|a |abcdefgh|z"),
          new Domain("char(9)", "|a\t|a|a  |ab|abcdefghi|é"),
          new Domain("bytea", "\\x|\\x00|\\x0000|\\x7f|\\x80|\\xffffffffffffffff"),
          new Domain("date", "-infinity|1999-12-31|2000-01-01|2024-02-29|infinity"),
          new Domain("time", "00:00|12:00:00.000001|24:00"),
          new Domain("timestamp", "-infinity|1970-01-01|2000-01-01 00:00:01|infinity"),
          new Domain("timestamptz", "-infinity|2000-01-01 01:00+01|2000-01-01 00:00+00|infinity"),
          new Domain("interval", "-1 day|0|24 hours|1 day|30 days|1 mon|1 year"),
          new Domain("uuid", "0".repeat(32) + "|" + "7f".repeat(16) + "|" + "f".repeat(32)),
          new Domain("mood", "sad|so and so at best|happy"),
          new Domain("jsonb", "null|\"a\"|1|1.0|[1]|{\"a\": 1}"),
          new Domain("int[]", "{}|{1}|{1,2}|{NULL}"));

  private final Random random = new Random(Long.getLong("serai.seed", 1));
  private final List<Domain> columns = new ArrayList<>(DOMAINS);
  private int rows;

  /** Some values of a type, about in their order. */
  private record Domain(String type, List<String> values) {
    Domain(String type, String values) {
      this(type, List.of(values.split("\\|", -1)));
    }
  }

  @Test
  void inMemoryInFilesAndAfterChanges() {
    run(
        "CREATE TYPE mood AS ENUM ('sad', 'so and so at best', 'happy')",
        "CREATE TABLE t (id int PRIMARY KEY, %s)"
            .formatted(eachColumn(i -> "c" + i + " " + columns.get(i).type())));
    insert();
    compare();

    // Each added column ends a chunk, and leaves it a fill.
    for (int round = 0; round < 3; round++) {
      Domain added = pick(DOMAINS);
      run(
          "ALTER TABLE t ADD c%d %s DEFAULT %s"
              .formatted(columns.size(), added.type(), round == 0 ? "NULL" : literal(added)));
      columns.add(added);
      run("CHECKPOINT");
      for (int i = 0; i < 7; i++) {
        insert();
      }
      run("DELETE FROM t WHERE id %% 7 = %d OR id / 1024 = %d".formatted(round, 5 * round + 1));
      compare();
    }
  }

  private void compare() {
    int skipping = 0;
    for (int query = 0; query < QUERIES; query++) {
      String condition = condition(2, random.nextInt(columns.size()));
      String select = "SELECT count(*), sum(id) FROM t WHERE ";
      assertThat(rows(select + condition))
          .as(condition)
          .isEqualTo(rows(select + "CASE WHEN " + condition + " THEN id >= 0 END"));
      skipping += skipping > 0 || scanned(select + condition).contains("skipped=0 kept") ? 0 : 1;
    }
    assertThat(skipping).as("some query skips").isPositive();
  }

  private String scanned(String query) {
    return rows("EXPLAIN ANALYZE " + query).stream()
        .filter(line -> line.startsWith("Scanned public.t"))
        .findFirst()
        .orElse("skipped=0 kept");
  }

  /** Each column is constant, sorted or mixed, over a part of its values, with or without NULLs. */
  private void insert() {
    run(
        "INSERT INTO t SELECT g, %s FROM generate_series(%d, %d) g"
            .formatted(eachColumn(i -> cell(columns.get(i))), rows, rows + ROWS - 1));
    rows += ROWS;
  }

  private String cell(Domain domain) {
    int from = random.nextInt(domain.values().size());
    List<String> some = new ArrayList<>();
    domain.values().stream()
        .skip(from)
        .limit(1 + random.nextInt(5))
        .forEach(value -> some.add("'" + value + "'"));
    if (random.nextInt(3) == 0) {
      some.add("NULL");
    }
    return "(ARRAY[%s]::text[])[1 + g / %d %% %d]::%s"
        .formatted(
            String.join(", ", some), pick(List.of(1, 700, 1024)), some.size(), domain.type());
  }

  private String condition(int depth, int column) {
    int other = random.nextBoolean() ? column : random.nextInt(columns.size());
    return switch (depth == 0 ? -1 : random.nextInt(7)) {
      case 0, 1 -> "(" + condition(depth - 1, column) + " AND " + condition(depth - 1, other) + ")";
      case 2 -> "(" + condition(depth - 1, column) + " OR " + condition(depth - 1, other) + ")";
      case 3 -> "NOT (" + condition(depth - 1, column) + ")";
      default -> test("c" + column, columns.get(column));
    };
  }

  private String test(String column, Domain domain) {
    String list = literal(domain) + ", " + (random.nextInt(9) == 0 ? "NULL" : literal(domain));
    return column
        + switch (random.nextInt(10)) {
          case 0 -> pick(List.of(" IS NULL", " IS NOT NULL"));
          case 1 -> " IN (" + list + ")";
          case 2 -> " NOT IN (" + list + ")";
          case 3 -> " BETWEEN " + literal(domain) + " AND " + literal(domain);
          case 4 -> domain.type().endsWith("[]") ? " IS NULL" : " = ANY (ARRAY[" + list + "])";
          case 5 -> special(domain);
          default -> pick(List.of(" = ", " <> ", " < ", " <= ", " > ", " >= ")) + literal(domain);
        };
  }

  private String special(Domain domain) {
    return switch (domain.type()) {
      case "boolean" -> "";
      case "text", "varchar(9)", "char(9)" ->
          pick(
              List.of(" LIKE 'a%'", " LIKE 'a_'", " LIKE 'a\\%'", " ^@ 'abcdefg'", " = 'a'::text"));
      case "smallint", "int", "bigint", "real", "numeric(9,2)" ->
          pick(List.of(" < 0.5", " >= 3000000000", " = 0.1", " > 1.001", " <= 0.1::float8"));
      case "date" -> " < timestamp '2000-01-01 12:00'";
      default -> " IS DISTINCT FROM " + literal(domain);
    };
  }

  /** Without the column's modifiers, so that it may have another scale or padding. */
  private String literal(Domain domain) {
    String type = domain.type().replace("char(9)", "bpchar").replace("varbpchar", "varchar");
    return "'" + pick(domain.values()) + "'::" + type.replace("(9,2)", "");
  }

  private String eachColumn(IntFunction<String> text) {
    return IntStream.range(0, columns.size()).mapToObj(text).collect(joining(", "));
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
