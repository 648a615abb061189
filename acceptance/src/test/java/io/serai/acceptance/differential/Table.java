package io.serai.acceptance.differential;

import static io.serai.acceptance.differential.Family.BOOLEAN;
import static io.serai.acceptance.differential.Family.DATE;
import static io.serai.acceptance.differential.Family.FLOAT;
import static io.serai.acceptance.differential.Family.INTEGER;
import static io.serai.acceptance.differential.Family.INTERVAL;
import static io.serai.acceptance.differential.Family.NUMERIC;
import static io.serai.acceptance.differential.Family.TEXT;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A table that the tests change at random.
 *
 * @param keyColumns how many of the first columns are the primary key
 */
record Table(String name, int keyColumns, List<Declared> declared) {
  static final List<Table> ALL =
      List.of(
          new Table(
              "a",
              1,
              List.of(
                  new Declared("id", "int NOT NULL", INTEGER),
                  new Declared("k", "int", INTEGER),
                  new Declared("n", "numeric", NUMERIC),
                  new Declared("d", "numeric(6,2)", NUMERIC),
                  new Declared("s", "text", TEXT),
                  new Declared("c", "char(3)", TEXT),
                  new Declared("f", "float8", FLOAT),
                  new Declared("day", "date", DATE))),
          new Table(
              "b",
              1,
              List.of(
                  new Declared("id", "bigint NOT NULL", INTEGER),
                  new Declared("k", "bigint", INTEGER),
                  new Declared("n", "numeric", NUMERIC),
                  new Declared("d", "numeric(8,3)", NUMERIC),
                  new Declared("s", "varchar(8)", TEXT),
                  new Declared("c", "char(5)", TEXT),
                  new Declared("f", "real", FLOAT),
                  new Declared("span", "interval", INTERVAL),
                  new Declared("flag", "boolean", BOOLEAN))),
          new Table(
              "bag",
              0,
              List.of(
                  new Declared("k", "smallint", INTEGER),
                  new Declared("x", "int", INTEGER),
                  new Declared("s", "varchar(4)", TEXT))),
          new Table(
              "line",
              2,
              List.of(
                  new Declared("a_id", "int NOT NULL", INTEGER),
                  new Declared("pos", "int NOT NULL", INTEGER),
                  new Declared("b_id", "int", INTEGER),
                  new Declared("x", "int NOT NULL", INTEGER),
                  new Declared("d", "numeric(9,2)", NUMERIC))));

  /** The tables of the random queries. */
  static final List<Table> WIDER =
      Stream.concat(
              ALL.stream(),
              Stream.of(
                  new Table(
                      "event",
                      1,
                      List.of(
                          new Declared("id", "int NOT NULL", INTEGER),
                          new Declared("k", "int", INTEGER),
                          new Declared("at", "timestamptz", Family.INSTANT),
                          new Declared("tags", "int[]", Family.ARRAY),
                          new Declared("body", "jsonb", Family.JSON)))))
          .toList();

  static List<String> createWider() {
    return WIDER.stream().map(Table::create).toList();
  }

  record Declared(String name, String type, Family family) {
    boolean takesNull() {
      return !type.endsWith("NOT NULL");
    }
  }

  List<Column> columns() {
    return declared.stream().map(column -> new Column(column.name(), column.family())).toList();
  }

  List<String> key() {
    return declared.stream().limit(keyColumns).map(Declared::name).toList();
  }

  String create() {
    String columns =
        declared.stream().map(it -> it.name() + " " + it.type()).collect(Collectors.joining(", "));
    String key = keyColumns == 0 ? "" : ", PRIMARY KEY (" + String.join(", ", key()) + ")";
    return "CREATE TABLE " + name + " (" + columns + key + ")";
  }
}
