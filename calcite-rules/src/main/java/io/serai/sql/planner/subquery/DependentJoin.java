package io.serai.sql.planner.subquery;

import io.serai.core.type.Type;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.rel.MatchJoin;
import io.serai.sql.planner.rel.Operator;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Conditions;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.jspecify.annotations.Nullable;

/**
 * R ⧑ Q: joins each row with what a query gives for that row's arguments.
 *
 * <p>The query is not an input, so no rule meets an outer value: each is replaced from the outside
 * in, as the query's operators are brought out.
 */
public final class DependentJoin extends Operator {
  private final MatchJoin.@Nullable Kind kind;
  private final RelNode query;
  private final List<RexNode> arguments;
  private final RexNode reach;

  /**
   * @param kind null for an inner join; never FULL
   * @param reach true of the rows that use the result, and so may raise the query's errors
   */
  DependentJoin(
      MatchJoin.@Nullable Kind kind,
      RelNode rows,
      RelNode query,
      List<RexNode> arguments,
      RexNode reach) {
    super(List.of(rows), (kind == null ? MatchJoin.Kind.LEFT : kind).types(rows, query));
    this.kind = kind;
    this.query = query;
    this.arguments = List.copyOf(arguments);
    this.reach = reach;
  }

  /**
   * The same join, with a right side that reads outer values.
   *
   * @param join inner or left
   * @param arguments over the columns of the left side
   */
  public static RelNode lateral(RelNode join, List<RexNode> arguments) {
    RelNode rows = join.getInput(0);
    RelNode query = join.getInput(1);
    if (join instanceof MatchJoin left) {
      return matching(left.kind(), rows, query, arguments, left.conditions());
    }
    return Select.filter(
        new DependentJoin(null, rows, query, arguments, Scalars.TRUE),
        Conditions.conjuncts(((Join) join).getCondition()));
  }

  /** A join whose conditions, over both sides, have become part of the query. */
  static RelNode matching(
      MatchJoin.Kind kind,
      RelNode rows,
      RelNode query,
      List<RexNode> arguments,
      List<RexNode> conditions) {
    List<RexNode> all = new ArrayList<>(arguments);
    int width = rows.getRowType().getFieldCount();
    List<RexNode> inside = new ArrayList<>();
    for (RexNode condition : conditions) {
      inside.add(
          Scalars.replaceLeaves(
              condition,
              leaf ->
                  leaf instanceof RexDynamicParam
                          || (leaf instanceof RexInputRef column && column.getIndex() < width)
                      ? OuterValues.pass(leaf, all)
                      : Scalars.move(leaf, column -> column - width)));
    }
    return new DependentJoin(kind, rows, Select.filter(query, inside), all, Scalars.TRUE);
  }

  MatchJoin.@Nullable Kind kind() {
    return kind;
  }

  RelNode rows() {
    return getInput(0);
  }

  public RelNode query() {
    return query;
  }

  public DependentJoin with(RelNode rows, RelNode otherQuery, List<RexNode> otherArguments) {
    return new DependentJoin(kind, rows, otherQuery, otherArguments, reach);
  }

  public List<RexNode> arguments() {
    return arguments;
  }

  RexNode reach() {
    return reach;
  }

  /** The position of the first column that the join adds. */
  int width() {
    return rows().getRowType().getFieldCount();
  }

  /** Whether every row is in the result, whatever the query gives. */
  boolean keepsRows() {
    return kind == null
        ? OneRow.isSource(query)
        : kind == MatchJoin.Kind.LEFT || kind == MatchJoin.Kind.MARK;
  }

  /** An expression over the rows that is NULL, unevaluated, for those that never use it. */
  RexNode ifReached(RexNode value) {
    Type type = RelTypes.typeOf(value);
    return reach.equals(Scalars.TRUE)
        ? value
        : Rexes.caseOf(type, List.of(reach, value, Scalars.nullOf(type)));
  }

  /** The arguments, such that computing them for every row raises no needless error. */
  List<RexNode> guardedArguments() {
    return arguments.stream().map(it -> Failures.canFail(it) ? ifReached(it) : it).toList();
  }

  /** The same join of other rows, given what each expression is there. */
  public DependentJoin over(RelNode rows, UnaryOperator<RexNode> expressions) {
    return new DependentJoin(
        kind, rows, query, arguments.stream().map(expressions).toList(), expressions.apply(reach));
  }

  @Override
  public RelNode accept(RexShuttle shuttle) {
    return over(rows(), expression -> expression.accept(shuttle));
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return over(inputs.get(0), UnaryOperator.identity());
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    return super.explainTerms(writer)
        .item("kind", String.valueOf(kind))
        .item("query", query)
        .item("arguments", arguments)
        .item("reach", reach);
  }
}
