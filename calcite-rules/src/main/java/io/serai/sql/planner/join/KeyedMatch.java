package io.serai.sql.planner.join;

import io.serai.sql.algebra.Exprs;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.plan.Match;
import io.serai.sql.plan.Match.Shown;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.plan.SearchKey;
import io.serai.sql.planner.cost.Estimable;
import io.serai.sql.planner.cost.Estimate;
import io.serai.sql.planner.cost.Estimator;
import io.serai.sql.planner.cost.MatchEstimates;
import io.serai.sql.planner.explain.Explainable;
import io.serai.sql.planner.explain.ExpressionText;
import io.serai.sql.planner.explain.IndexText;
import io.serai.sql.planner.explain.Labels;
import io.serai.sql.planner.lower.Lowerable;
import io.serai.sql.planner.rel.Constrained;
import io.serai.sql.planner.rel.MatchJoin.Kind;
import io.serai.sql.planner.rel.Operator;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BiPredicate;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/** An outer, semi, anti or mark join as the engine can run it: each side has its key in columns. */
public final class KeyedMatch extends Operator
    implements Constrained, Estimable, Explainable, Lowerable {
  private final Kind kind;
  private final List<SearchKey> keys;
  private final List<RexNode> conditions;

  /** The inputs and their keys are the left one and then the right one. */
  KeyedMatch(Kind kind, List<RelNode> inputs, List<SearchKey> keys, List<RexNode> conditions) {
    super(inputs, kind.types(inputs.get(0), inputs.get(1)));
    this.kind = kind;
    this.keys = keys;
    this.conditions = conditions;
  }

  public Kind kind() {
    return kind;
  }

  public SearchKey key(int side) {
    return keys.get(side);
  }

  /** What is tested on the pairs that the keys find. */
  public List<RexNode> conditions() {
    return conditions;
  }

  /** The padded rows of a full join may agree in every column. */
  @Override
  public boolean isUnique(ImmutableBitSet columns, BiPredicate<RelNode, ImmutableBitSet> isUnique) {
    int width = getInput(0).getRowType().getFieldCount();
    ImmutableBitSet ofLeft = columns.get(0, width);
    ImmutableBitSet.Builder ofRight = columns.except(ofLeft).shift(-width).rebuild();
    key(1).equalities().forEach(part -> ofRight.set(part.position()));
    return kind != Kind.FULL
        && (kind != Kind.LEFT || isUnique.test(getInput(1), ofRight.build()))
        && isUnique.test(getInput(0), ofLeft);
  }

  @Override
  public boolean isNotNull(int column) {
    return false;
  }

  @Override
  public Estimate estimate(Estimator estimator) {
    return MatchEstimates.of(this, estimator);
  }

  @Override
  public PlanNode lower(List<PlanNode> inputs) {
    return new Match(
        new Match.Side(inputs.get(0), key(0), kind.ofLeft()),
        new Match.Side(inputs.get(1), key(1), kind.ofRight()),
        conditions.stream().map(Exprs::toExpr).toList(),
        kind.isOuter());
  }

  @Override
  public String title(Labels labels) {
    String name = kind.name().charAt(0) + kind.name().substring(1).toLowerCase(Locale.ROOT);
    List<String> tests = new ArrayList<>();
    for (int i = 0; i < key(0).parts().size(); i++) {
      tests.add(
          label(0, i, labels) + " " + symbol(key(0).parts().get(i)) + " " + label(1, i, labels));
    }
    String where = ExpressionText.of(Rexes.and(conditions), pair(labels)::get);
    return (name + " join")
        + (tests.isEmpty() ? "" : " by " + Labels.list(tests))
        + (conditions.isEmpty() ? "" : " where " + where);
  }

  @Override
  public List<String> columns(Labels labels) {
    List<String> columns = kind.isOuter() ? pair(labels) : labels.columns(getInput(0));
    if (kind == Kind.MARK) {
      columns = new ArrayList<>(columns);
      columns.add("matches " + Labels.source(getInput(1)));
    }
    return columns;
  }

  @Override
  public List<Stored> stored(Labels labels) {
    boolean isDecidedByKey = conditions.isEmpty() && key(0).bounds().isEmpty();
    List<Stored> stored = new ArrayList<>();
    for (int side = 0; side < 2; side++) {
      RelNode rows = getInput(side);
      boolean isShown = shown(side) != Shown.NONE;
      String index = IndexText.of(rows, key(side), labels);
      if (!isDecidedByKey || kind.isOuter() || isShown) {
        String holding = " holding " + Labels.list(labels.columns(rows));
        String counts = isShown && !isDecidedByKey ? " and match counts" : "";
        stored.add(new Stored("Index of " + index + holding + counts, rows));
      }
      if (isDecidedByKey && shown(1 - side) != Shown.NONE) {
        stored.add(new Stored("Counts of " + index, rows));
      }
    }
    return stored;
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return new KeyedMatch(kind, inputs, keys, conditions);
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    return super.explainTerms(writer)
        .item("kind", kind)
        .item("keys", keys)
        .item("conditions", conditions);
  }

  private Shown shown(int side) {
    return side == 0 ? kind.ofLeft() : kind.ofRight();
  }

  private List<String> pair(Labels labels) {
    List<String> pair = new ArrayList<>(labels.columns(getInput(0)));
    pair.addAll(labels.columns(getInput(1)));
    return pair;
  }

  private String label(int side, int part, Labels labels) {
    return labels.columns(getInput(side)).get(key(side).parts().get(part).position());
  }

  private static String symbol(SearchKey.Part part) {
    return switch (part.test()) {
      case EQUAL -> "=";
      case NOT_DISTINCT -> "IS NOT DISTINCT FROM";
      case LESS -> "<";
      case LESS_OR_EQUAL -> "<=";
      case GREATER -> ">";
      case GREATER_OR_EQUAL -> ">=";
    };
  }
}
