package io.serai.sql.planner.index;

import io.serai.core.table.Layout;
import io.serai.core.value.Value;
import io.serai.sql.algebra.Comparison;
import io.serai.sql.algebra.RelationScan;
import io.serai.sql.algebra.StoredTable;
import io.serai.sql.plan.Expr;
import io.serai.sql.plan.IndexScan.Edge;
import io.serai.sql.plan.IndexScan.Sought;
import io.serai.sql.plan.IndexScan.Source;
import io.serai.sql.plan.IndexScan.Test;
import io.serai.sql.planner.rel.Delta;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.ArrayTest;
import io.serai.sql.planner.scalar.Conditions;
import io.serai.sql.planner.scalar.Keys;
import io.serai.sql.planner.scalar.PrefixTest;
import io.serai.sql.planner.scalar.Restriction;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/**
 * What the conditions of a filtered scan say of each stored column, in the terms of an index.
 *
 * @param node the scan with its filter and projection
 * @param sought by column id
 */
record ScanFacts(
    RelNode node, Select select, RelationScan scan, Map<Integer, Sought> sought, List<Edge> edges) {
  private static final Expr TRUE = new Expr.Literal(Value.TRUE);

  /** Null unless the node only filters and projects a scan. */
  static @Nullable ScanFacts of(RelNode node) {
    Select select = Select.merged(node);
    RelNode input = select.inputs().get(0).stripped();
    RelNode source = input instanceof Delta ? input.getInput(0).stripped() : input;
    if (select.inputs().size() > 1 || !(source instanceof RelationScan scan)) {
      return null;
    }
    ScanFacts facts = new ScanFacts(node, select, scan, new HashMap<>(), new ArrayList<>());
    select.conditions().forEach(facts::learn);
    return facts;
  }

  StoredTable table() {
    return scan.stored();
  }

  /** The id of the stored column that an output merely passes on, or −1. */
  int columnIdOf(int output) {
    return columnIdOf(select.outputs().get(output));
  }

  boolean isFixed(int columnId) {
    Sought values = sought.get(columnId);
    return values != null && values.isSingle();
  }

  List<Edge> edgesOf(int columnId) {
    return edges.stream().filter(edge -> edge.columnId() == columnId).toList();
  }

  boolean isNotNull(int columnId) {
    Sought values = sought.get(columnId);
    return table().notNull().contains(columnId)
        || !edgesOf(columnId).isEmpty()
        || (values != null && values.source() != Source.NULL);
  }

  /** Whether the rows that a path finds are sure to meet a condition. */
  boolean isMetBy(AccessPath path, RexNode condition) {
    Restriction test = Restriction.of(condition);
    if (test == null || test.comparison() != Comparison.EQUAL) {
      return false;
    }
    Layout layout = table().layout();
    Sought value = constants(List.of(test.constant()));
    int columnId = columnIdOf(test.subject());
    for (int i = 0; i < path.prefix().size(); i++) {
      if (path.index().keys().get(i).columnId() == columnId && path.prefix().get(i).equals(value)) {
        return value.isExact(layout.types().get(layout.columnIds().indexOf(columnId)));
      }
    }
    return false;
  }

  private int columnIdOf(RexNode expression) {
    int column = Keys.columnOf(expression);
    Layout layout = table().layout();
    return column < 0 ? -1 : layout.columnIds().get(column);
  }

  private void learn(RexNode condition) {
    List<RexNode> operands = Scalars.operands(condition);
    ArrayTest list = ArrayTest.of(condition);
    PrefixTest prefix = PrefixTest.of(condition);
    Restriction restriction = Restriction.of(condition);
    if (restriction != null) {
      learn(restriction);
    } else if (condition.isA(SqlKind.OR)) {
      learnFromEach(operands);
    } else if (condition.isA(SqlKind.IS_NULL)) {
      seek(columnIdOf(operands.get(0)), new Sought(Source.NULL, List.of()));
    } else if (condition.isA(SqlKind.NOT) && operands.get(0).isA(SqlKind.IS_NULL)) {
      bound(columnIdOf(Scalars.operands(operands.get(0)).get(0)), Test.NOT_NULL, TRUE);
    } else if (condition.isA(SqlKind.NOT)) {
      seek(columnIdOf(operands.get(0)), constants(List.of(new Expr.Literal(Value.FALSE))));
    } else if (list != null) {
      seek(columnIdOf(list.subject()), new Sought(Source.ELEMENTS, List.of(list.array())));
    } else if (prefix != null) {
      bound(columnIdOf(prefix.subject()), prefix.test(), prefix.constant());
    } else {
      seek(columnIdOf(condition), constants(List.of(TRUE)));
    }
  }

  private void learn(Restriction restriction) {
    int columnId = columnIdOf(restriction.subject());
    Test test =
        switch (restriction.comparison()) {
          case EQUAL -> Test.EQUAL;
          case GREATER -> Test.ABOVE;
          case GREATER_OR_EQUAL -> Test.AT_LEAST;
          case LESS -> Test.BELOW;
          case LESS_OR_EQUAL -> Test.AT_MOST;
          case NOT_EQUAL -> null;
        };
    if (test != null) {
      bound(columnId, test, restriction.constant());
    }
    if (test == Test.EQUAL) {
      seek(columnId, constants(List.of(restriction.constant())));
    }
  }

  /**
   * What every branch of an OR says of a column: a list of values, as from IN, or one end of a
   * range, as from {@code (a, b) > (1, 2)}.
   */
  private void learnFromEach(List<RexNode> branches) {
    List<List<Restriction>> all =
        branches.stream()
            .map(
                branch ->
                    Conditions.conjuncts(branch).stream()
                        .flatMap(it -> Stream.ofNullable(Restriction.of(it)))
                        .toList())
            .toList();
    for (Restriction first : all.get(0)) {
      List<Restriction> each =
          all.stream()
              .flatMap(it -> it.stream().filter(r -> r.subject().equals(first.subject())).limit(1))
              .toList();
      if (each.size() < all.size()) {
        continue;
      }
      int columnId = columnIdOf(first.subject());
      List<Expr> values = each.stream().<Expr>map(Restriction::constant).distinct().toList();
      if (each.stream().allMatch(it -> it.comparison() == Comparison.EQUAL)) {
        seek(columnId, constants(values));
      } else if (values.size() == 1 && each.stream().allMatch(Restriction::boundsBelow)) {
        bound(columnId, Test.AT_LEAST, values.get(0));
      } else if (values.size() == 1 && each.stream().allMatch(Restriction::boundsAbove)) {
        bound(columnId, Test.AT_MOST, values.get(0));
      }
    }
  }

  private void seek(int columnId, Sought values) {
    if (columnId >= 0 && !isFixed(columnId)) {
      sought.put(columnId, values);
    }
  }

  private void bound(int columnId, Test test, Expr value) {
    if (columnId >= 0) {
      edges.add(new Edge(columnId, test, value));
    }
  }

  private static Sought constants(List<Expr> values) {
    return new Sought(Source.CONSTANTS, values);
  }
}
