package io.serai.acceptance.differential;

import java.util.List;
import java.util.stream.Stream;

/**
 * What is asked of a random query.
 *
 * @param depth how many more queries may be nested in it
 * @param tables how many tables may multiply into its rows
 * @param families those of its columns; empty if any will do
 * @param outer the columns of the queries around it
 */
record Request(int depth, int tables, List<Family> families, List<Column> outer) {
  /** A query one level down, with any columns. */
  Request nested() {
    return new Request(depth - 1, Math.min(tables, 2), List.of(), outer);
  }

  Request of(List<Family> wanted) {
    return new Request(depth, tables, wanted, outer);
  }

  Request within(int most) {
    return new Request(depth, Math.min(tables, most), families, outer);
  }

  /** An aggregate is left out, since in a subquery it might count that subquery's rows. */
  Request seeing(List<Column> columns) {
    Stream<Column> plain = columns.stream().filter(it -> it.sql().matches("\\w+\\.\\w+"));
    return new Request(depth, tables, families, Stream.concat(plain, outer.stream()).toList());
  }

  Request uncorrelated() {
    return new Request(depth, tables, families, List.of());
  }
}
