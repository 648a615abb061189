package io.serai.sql.planner.cost;

import io.serai.core.table.Layout;
import io.serai.core.table.Statistics;
import io.serai.core.table.Statistics.OfColumn;
import io.serai.sql.algebra.RelationScan;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.algebra.StoredTable;
import io.serai.sql.planner.rel.Equalities;
import io.serai.sql.planner.rel.JoinBlock;
import io.serai.sql.planner.rel.MatchJoin;
import io.serai.sql.planner.rel.Nodes;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Keys;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongFunction;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * The statistics of a query's tables, with a guess for each that is empty, since views are often
 * made before their data arrives.
 *
 * <p>The guess comes from the query's own joins. A table that is joined to another's whole key
 * refers to that table, and is taken to have several rows for each of its rows.
 */
final class TableEstimates {
  private static final double LEAST_ROWS = 1000;
  private static final double FAN_OUT = 6;

  private final LongFunction<Statistics> statistics;
  private final List<Equality> equalities = new ArrayList<>();
  private final Map<Long, Statistics> measured = new HashMap<>();
  private final Map<Long, Double> guessedRows = new HashMap<>();

  private record Origin(StoredTable table, int columnId) {}

  /** Each is listed both ways round. */
  private record Equality(Origin from, Origin to) {}

  TableEstimates(RelNode root, LongFunction<Statistics> statistics) {
    this.statistics = statistics;
    for (RelNode node : Nodes.all(root)) {
      if (node instanceof JoinBlock block) {
        addEqualities(block.select());
      } else if (node instanceof MatchJoin join) {
        addEqualities(join.pairs());
      }
    }
  }

  Estimate of(StoredTable table) {
    double rows = rows(table);
    List<OfColumn> columns = new ArrayList<>();
    for (int id : table.layout().columnIds()) {
      OfColumn known = measured(table).rows() == 0 ? null : measured(table).columns().get(id);
      if (known == null) {
        columns.add(Estimate.drawnFrom(Math.min(rows, guessDistinct(new Origin(table, id), rows))));
      } else {
        double distinct = isKey(table, id) ? rows : Math.max(1, known.distinct());
        columns.add(new OfColumn(distinct, known.nullFraction(), known.min(), known.max()));
      }
    }
    return new Estimate(rows, columns);
  }

  private Statistics measured(StoredTable table) {
    return measured.computeIfAbsent(table.id(), statistics::apply);
  }

  private double rows(StoredTable table) {
    if (measured(table).rows() > 0) {
      return (double) measured(table).rows();
    }
    // The early entry ends a cycle of references.
    Double guessed = guessedRows.putIfAbsent(table.id(), LEAST_ROWS);
    if (guessed != null) {
      return guessed;
    }
    double rows = LEAST_ROWS;
    for (Equality equality : equalities) {
      StoredTable other = equality.to().table();
      if (equality.from().table().id() == table.id()
          && joinsKey(table, other)
          && !joinsKey(other, table)) {
        rows = Math.max(rows, FAN_OUT * rows(other));
      }
    }
    guessedRows.put(table.id(), rows);
    return rows;
  }

  private double guessDistinct(Origin column, double rows) {
    if (isKey(column.table(), column.columnId())) {
      return rows;
    }
    boolean isJoined = false;
    for (Equality equality : equalities) {
      if (equality.from().equals(column)) {
        if (isKey(equality.to().table(), equality.to().columnId())) {
          return rows(equality.to().table());
        }
        isJoined = true;
      }
    }
    List<Integer> key = column.table().layout().key();
    return isJoined || key.indexOf(column.columnId()) == 0
        ? rows / FAN_OUT
        : Estimate.UNKNOWN.distinct();
  }

  private boolean joinsKey(StoredTable from, StoredTable to) {
    Set<Integer> joined = new HashSet<>();
    for (Equality equality : equalities) {
      if (equality.from().table().id() == from.id() && equality.to().table().id() == to.id()) {
        joined.add(equality.to().columnId());
      }
    }
    List<Integer> key = to.layout().key();
    return !key.isEmpty() && joined.containsAll(key);
  }

  private static boolean isKey(StoredTable table, int columnId) {
    return table.layout().key().equals(List.of(columnId));
  }

  private void addEqualities(Select join) {
    for (Map<Integer, RexNode> members : new Equalities(join).classes()) {
      List<Origin> origins = new ArrayList<>();
      for (RexNode member : members.values()) {
        Origin origin = origin(join, member);
        if (origin == null) {
          continue;
        }
        for (Origin other : origins) {
          equalities.add(new Equality(origin, other));
          equalities.add(new Equality(other, origin));
        }
        origins.add(origin);
      }
    }
  }

  private static @Nullable Origin origin(Select select, RexNode expression) {
    int column = Keys.columnOf(expression);
    if (column < 0) {
      return null;
    }
    int input = select.onlyInputOf(expression);
    return origin(select.inputs().get(input), column - select.offset(input));
  }

  private static @Nullable Origin origin(RelNode node, int column) {
    if (node instanceof RelationScan scan) {
      Layout layout = scan.stored().layout();
      return new Origin(scan.stored(), layout.columnIds().get(column));
    }
    if (node instanceof Aggregate aggregate && column < aggregate.getGroupCount()) {
      return origin(aggregate.getInput(), column);
    }
    if (node instanceof MatchJoin join && (join.kind().isOuter() || column < join.leftWidth())) {
      return origin(join.pairs(), Rexes.column(join, column));
    }
    Select select = Select.of(node);
    return select == null ? null : origin(select, select.outputs().get(column));
  }
}
