package io.serai.sql.plan;

import io.serai.core.table.IndexKey;
import io.serai.core.table.Seek;
import io.serai.core.type.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A scan that an index may cut short, for queries that run once. It can send rows that it was not
 * asked for, so conditions are still tested above it, but for the values that are {@link
 * Sought#isExact exact}.
 *
 * @param inputs none, or the rows whose values the prefix takes
 * @param prefix the values sought in each of the index's first columns
 * @param edges what else is known of any columns
 */
public record IndexScan(
    List<PlanNode> inputs,
    PlanNode.Scan scan,
    List<IndexKey> index,
    List<Sought> prefix,
    List<Edge> edges,
    Seek.@Nullable Walk walk)
    implements PlanNode {

  /** The values sought in one column. */
  public record Sought(Source source, List<Expr> values) {
    /** Whether all the rows that it finds sort together. */
    public boolean isSingle() {
      return source == Source.NULL || (source == Source.CONSTANTS && values.size() == 1);
    }

    /** Whether every row that the scan sends has this one value, in a column of some type. */
    public boolean isExact(Type column) {
      return source == Source.CONSTANTS
          && values.size() == 1
          && column.withoutModifiers().hasOneForm();
    }

    public boolean isJoined() {
      return source == Source.INPUT
          || source == Source.INPUT_OR_NULL
          || source == Source.INPUT_OR_ALL;
    }

    /** The column of the input, if it {@link #isJoined}. */
    public int inputColumn() {
      return ((Expr.Input) values.get(0)).position();
    }
  }

  /** Where sought values come from. */
  public enum Source {
    /** Each of the constants that is not NULL. */
    CONSTANTS,
    /** Each element of one constant array that is not NULL. */
    ELEMENTS,
    /** NULL alone. */
    NULL,
    /** The values of one column of the input that are not NULL. */
    INPUT,
    /** The same, and NULL if the input has it. */
    INPUT_OR_NULL,
    /** The same, but a NULL stands for a value that is not known, and asks for every row. */
    INPUT_OR_ALL
  }

  /** A test that a column passes, against a constant. */
  public record Edge(int columnId, Test test, Expr value) {}

  /** The tests that bound a column. NULL passes none. */
  public enum Test {
    EQUAL,
    ABOVE,
    AT_LEAST,
    BELOW,
    AT_MOST,
    STARTS_WITH,
    LIKE,
    /** Its constant is TRUE. */
    NOT_NULL
  }

  @Override
  public List<Type> types() {
    return scan.types();
  }

  @Override
  public List<?> parameters() {
    return Arrays.asList(scan, index, prefix, edges, walk);
  }

  @Override
  public PlanNode with(List<PlanNode> others, UnaryOperator<List<Expr>> expressions) {
    List<Sought> sought = new ArrayList<>(prefix.size());
    for (Sought it : prefix) {
      sought.add(new Sought(it.source, expressions.apply(it.values)));
    }
    List<Edge> bounded = new ArrayList<>(edges.size());
    for (Edge it : edges) {
      bounded.add(new Edge(it.columnId, it.test, expressions.apply(List.of(it.value)).get(0)));
    }
    return new IndexScan(others, scan, index, sought, bounded, walk);
  }

  @Override
  public boolean mayRemoveRows(boolean inputsMay) {
    return false;
  }
}
