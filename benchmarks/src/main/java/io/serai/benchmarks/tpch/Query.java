package io.serai.benchmarks.tpch;

import io.serai.acceptance.TpchQueries;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A TPC-H query without ORDER BY and LIMIT. Every engine gets the same text. */
record Query(int number) implements Serializable {
  static List<Query> all() {
    return IntStream.rangeClosed(1, TpchQueries.COUNT).mapToObj(Query::new).toList();
  }

  /** The query with a name such as Q3. */
  static Query named(String name) {
    return all().stream()
        .filter(query -> query.toString().equalsIgnoreCase(name))
        .findAny()
        .orElseThrow(() -> new IllegalArgumentException("there are Q1 to Q" + TpchQueries.COUNT));
  }

  String sql() {
    return TpchQueries.unordered(number);
  }

  List<Table> tables() {
    return Arrays.stream(Table.values()).filter(this::reads).toList();
  }

  /** The table's key, and the other columns that the query reads. */
  List<Field> fields(Table table) {
    return table.fields().stream()
        .filter(field -> table.key().contains(field.name()) || mentions(field))
        .toList();
  }

  @Override
  public String toString() {
    return "Q" + number;
  }

  private boolean reads(Table table) {
    return table.fields().stream().anyMatch(this::mentions);
  }

  private boolean mentions(Field field) {
    return Pattern.compile("\\b" + field.name() + "\\b").matcher(sql()).find();
  }
}
