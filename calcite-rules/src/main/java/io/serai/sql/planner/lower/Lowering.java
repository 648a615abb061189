package io.serai.sql.planner.lower;

import io.serai.core.table.Layout;
import io.serai.core.type.Type;
import io.serai.sql.algebra.Aggregation;
import io.serai.sql.algebra.ConstantRows;
import io.serai.sql.algebra.Exprs;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.RelationScan;
import io.serai.sql.algebra.Rels;
import io.serai.sql.algebra.SortKeys;
import io.serai.sql.plan.AggregateCall;
import io.serai.sql.plan.Expr;
import io.serai.sql.plan.Match;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.planner.rel.Delta;
import io.serai.sql.planner.rel.NaturalJoin;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/** Writes a finished plan in the engine's form, which has no trace of Calcite or of names. */
public final class Lowering {
  private static final double FAR_FEWER = 2;

  private final Map<RelNode, PlanNode> lowered = new HashMap<>();

  private final ToDoubleFunction<RelNode> rows;

  private Lowering(ToDoubleFunction<RelNode> rows) {
    this.rows = rows;
  }

  public static PlanNode lower(RelNode root) {
    return lower(root, node -> 0);
  }

  /** For a query, with the number of rows that is expected of each node. */
  public static PlanNode lower(RelNode root, ToDoubleFunction<RelNode> rows) {
    return new Lowering(rows).plan(root);
  }

  private PlanNode plan(RelNode node) {
    PlanNode plan = lowered.get(node);
    if (plan == null) {
      plan = planAnew(node);
      lowered.put(node, plan);
    }
    return plan;
  }

  private PlanNode planAnew(RelNode node) {
    if (node instanceof Lowerable own) {
      PlanNode plan = own.lower(inputs(node));
      return plan instanceof Match match ? weighed(match, node) : plan;
    }
    if (node instanceof ConstantRows constant) {
      return new PlanNode.Constant(constant.types(), constant.rows());
    }
    if (node instanceof Delta) {
      return plan(node.getInput(0));
    }
    if (node instanceof NaturalJoin join) {
      return new PlanNode.Join(inputs(join), Terms.of(join), RelTypes.typesOf(join));
    }
    if (node instanceof Aggregate aggregate) {
      return aggregate(aggregate);
    }
    if (node instanceof Union) {
      return new PlanNode.Union(inputs(node));
    }
    if (node instanceof Sort sort) {
      return sort(sort);
    }
    return compute(Select.merged(node));
  }

  private Match weighed(Match match, RelNode node) {
    double left = rows.applyAsDouble(node.getInput(0));
    boolean isLeftSmaller = FAR_FEWER * left < rows.applyAsDouble(node.getInput(1));
    return new Match(
        match.left(), match.right(), match.conditions(), match.showsPairs(), isLeftSmaller);
  }

  private List<PlanNode> inputs(RelNode node) {
    return node.getInputs().stream().map(this::plan).toList();
  }

  private PlanNode compute(Select select) {
    RelNode input = select.inputs().get(0);
    RelNode source = input instanceof Delta ? input.getInput(0) : input;
    if (!(source instanceof RelationScan scan)) {
      return compute(plan(input), select.conditions(), select.outputs());
    }
    Layout layout = scan.stored().layout();
    ImmutableBitSet used =
        Scalars.columns(select.conditions()).union(Scalars.columns(select.outputs()));
    List<Integer> columnIds = used.asList().stream().map(layout.columnIds()::get).toList();
    List<Type> types = used.asList().stream().map(layout.types()::get).toList();
    List<RexNode> conditions = Scalars.move(select.conditions(), used::indexOf);
    return compute(
        new PlanNode.Scan(
            scan.stored().id(), ScanBounds.select(columnIds, types, conditions), types),
        conditions,
        Scalars.move(select.outputs(), used::indexOf));
  }

  private static PlanNode compute(PlanNode input, List<RexNode> conditions, List<RexNode> outputs) {
    List<Expr> computed = outputs.stream().map(Exprs::toExpr).toList();
    boolean changesNothing = conditions.isEmpty() && computed.size() == input.types().size();
    for (int i = 0; changesNothing && i < computed.size(); i++) {
      changesNothing = computed.get(i) instanceof Expr.Input column && column.position() == i;
    }
    return changesNothing
        ? input
        : new PlanNode.Compute(input, conditions.stream().map(Exprs::toExpr).toList(), computed);
  }

  private PlanNode aggregate(Aggregate aggregate) {
    List<AggregateCall> calls = new ArrayList<>();
    for (var call : aggregate.getAggCallList()) {
      calls.add(
          new AggregateCall(
              AggregateCall.Function.valueOf(Aggregation.of(call).name()),
              List.copyOf(call.getArgList()),
              call.isDistinct(),
              Aggregation.orderOf(call),
              RelTypes.typeOf(call.getType())));
    }
    return new PlanNode.Aggregate(
        plan(aggregate.getInput()), aggregate.getGroupSet().toList(), List.copyOf(calls));
  }

  private PlanNode sort(Sort sort) {
    List<PlanNode.SortKey> keys = SortKeys.of(sort.getCollation().getFieldCollations());
    Long offset = Rels.countOf(sort.offset);
    return new PlanNode.Sort(
        plan(sort.getInput()), keys, offset == null ? 0 : offset, Rels.countOf(sort.fetch));
  }
}
