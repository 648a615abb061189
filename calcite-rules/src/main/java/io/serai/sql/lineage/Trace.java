package io.serai.sql.lineage;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import java.util.Collection;
import java.util.List;
import java.util.Set;

/**
 * What a result depends on.
 *
 * @param rows what decides which rows it has, and so bears on every column
 * @param filters the conditions that its rows meet, apart from those that join them
 */
public record Trace(List<Flow> columns, Set<Use> rows, Set<Flow> filters) {
  static final Trace EMPTY = new Trace(List.of(), Set.of(), Set.of());

  /** All the columns that it depends on, each once for each role. */
  public Set<Use> uses() {
    return ImmutableSet.<Use>builder().addAll(Flow.usesOf(columns)).addAll(rows).build();
  }

  List<Flow> columns(List<Integer> positions) {
    return positions.stream().map(columns::get).toList();
  }

  Trace withColumns(List<Flow> others) {
    return new Trace(others, rows, filters);
  }

  Trace adding(List<Flow> more) {
    return withColumns(ImmutableList.<Flow>builder().addAll(columns).addAll(more).build());
  }

  /** With the columns of another after its own. */
  Trace beside(Trace other) {
    return adding(other.columns).restricted(other.rows).meeting(other.filters);
  }

  Trace restricted(Collection<Use> more) {
    return new Trace(
        columns, ImmutableSet.<Use>builder().addAll(rows).addAll(more).build(), filters);
  }

  Trace meeting(Collection<Flow> more) {
    return new Trace(
        columns, rows, ImmutableSet.<Flow>builder().addAll(filters).addAll(more).build());
  }
}
