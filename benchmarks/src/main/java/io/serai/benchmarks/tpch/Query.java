package io.serai.benchmarks.tpch;

import io.serai.acceptance.TpchQueries;
import io.serai.benchmarks.streams.View;
import java.io.Serializable;
import java.util.List;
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

  View view() {
    return new View(toString(), sql());
  }

  List<Table> tables() {
    List<Table> all = List.of(Table.values());
    return view().inputs(Table.describeAll()).stream()
        .map(input -> all.get(input.position()))
        .toList();
  }

  @Override
  public String toString() {
    return "Q" + number;
  }
}
