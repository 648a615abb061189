package io.serai.benchmarks.tpch;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;

/** The eight tables of TPC-H, for benchmarks that need them empty. */
public final class TpchSchema {
  private TpchSchema() {}

  public static String create() {
    return Arrays.stream(Table.values())
        .map(
            table ->
                "CREATE TABLE %s (%s, PRIMARY KEY (%s))"
                    .formatted(table.sqlName(), table.columns(), String.join(", ", table.key())))
        .collect(joining(";\n"));
  }
}
