package io.serai.sql.planner.rel;

import io.serai.core.table.Statistics.OfColumn;
import io.serai.core.type.Type;
import io.serai.core.value.Composites;
import io.serai.core.value.Value;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.algebra.Separable;
import io.serai.sql.function.Routine;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.plan.UnnestNode;
import io.serai.sql.planner.cost.Estimable;
import io.serai.sql.planner.cost.Estimate;
import io.serai.sql.planner.cost.Estimator;
import io.serai.sql.planner.explain.Explainable;
import io.serai.sql.planner.explain.Labels;
import io.serai.sql.planner.lower.Lowerable;
import io.serai.sql.planner.pushdown.ColumnPruner;
import io.serai.sql.planner.pushdown.Prunable;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/** The rows of set-returning functions, as {@link UnnestNode} describes them. */
public final class Unnest extends Operator
    implements Prunable, Estimable, Explainable, Lowerable, Constrained, Separable {
  private static final double ROWS_OF_LIST = 10;
  private static final double ROWS_OF_SERIES = 100;

  private final List<Routine> functions;
  private final boolean padded;
  private final boolean numbered;

  /** Takes the function of each of the input's last columns. */
  public Unnest(RelNode input, List<Routine> functions, boolean padded, boolean numbered) {
    super(List.of(input), types(input, functions.size(), numbered));
    this.functions = List.copyOf(functions);
    this.padded = padded;
    this.numbered = numbered;
  }

  /** How many of the first columns pass through. */
  public int passed() {
    return getInput(0).getRowType().getFieldCount() - functions.size();
  }

  /** The same with an ordinality, and a row of NULLs for sets that are all empty. */
  public Unnest padded() {
    return new Unnest(getInput(0), functions, true, true);
  }

  /** The same, with the ordinality as its last column. */
  public Unnest numbered() {
    return new Unnest(getInput(0), functions, padded, true);
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return new Unnest(inputs.get(0), functions, padded, numbered);
  }

  @Override
  public RelNode separately(List<RelNode> inputs, int added) {
    return copy(traitSet, inputs);
  }

  @Override
  public boolean isRowWise() {
    return true;
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    return super.explainTerms(writer)
        .item("functions", functions)
        .item("padded", padded)
        .item("numbered", numbered);
  }

  @Override
  public RelNode prune(ImmutableBitSet needed, ColumnPruner pruner) {
    ImmutableBitSet used = needed.union(ImmutableBitSet.range(passed(), number()));
    RelNode input = pruner.prune(getInput(0), used.clear(number()));
    RelNode pruned = new Unnest(input, functions, padded, needed.get(number()));
    return ColumnPruner.narrow(pruned, used, needed);
  }

  @Override
  public Estimate estimate(Estimator estimator) {
    Estimate input = estimator.of(getInput(0));
    List<RexNode> sets = Select.merged(getInput(0)).outputs().subList(passed(), number());
    double each = sets.stream().mapToDouble(Unnest::rowsOf).max().orElseThrow();
    List<OfColumn> columns = new ArrayList<>(input.columns().subList(0, passed()));
    while (columns.size() < getRowType().getFieldCount()) {
      columns.add(Estimate.drawnFrom(Math.max(each, input.rows())));
    }
    return new Estimate(input.rows() * each, columns);
  }

  @Override
  public boolean isUnique(ImmutableBitSet columns, BiPredicate<RelNode, ImmutableBitSet> isUnique) {
    return columns.get(number())
        && isUnique.test(getInput(0), columns.intersect(ImmutableBitSet.range(passed())));
  }

  @Override
  public boolean isNotNull(int column) {
    return column == number() && !padded;
  }

  @Override
  public String title(Labels labels) {
    return "Expand " + String.join(", ", labels.columns(this).subList(passed(), number()));
  }

  @Override
  public List<String> columns(Labels labels) {
    List<String> columns = new ArrayList<>(labels.columns(getInput(0)));
    for (int i = passed(); i < number(); i++) {
      String name = functions.get(i - passed()).name();
      String set = columns.get(i);
      columns.set(i, set.startsWith(name + "(") ? set : name + "(" + set + ")");
    }
    if (numbered) {
      columns.add("ordinality");
    }
    return columns;
  }

  @Override
  public PlanNode lower(List<PlanNode> inputs) {
    return new UnnestNode(
        inputs.get(0), functions.stream().map(Routine::zone).toList(), padded, numbered);
  }

  /** The position of the ordinality, if there is one. */
  public int number() {
    return passed() + functions.size();
  }

  private static double rowsOf(RexNode set) {
    Type type = RelTypes.typeOf(set);
    if (type.isArray() && Rexes.isComposition(set)) {
      return Scalars.operands(set).size();
    }
    Value known = Rexes.valueOf(set);
    if (known == null || known.isNull()) {
      return type.isArray() ? ROWS_OF_LIST : ROWS_OF_SERIES;
    }
    int count = Composites.count(known.word(), known.heap());
    if (type.isArray()) {
      return count;
    }
    if (!type.member(0).kind().isInteger()) {
      return ROWS_OF_SERIES;
    }
    double span =
        (double) Composites.get(known.word(), known.heap(), 1)
            - Composites.get(known.word(), known.heap(), 0);
    long step = count > 2 ? Composites.get(known.word(), known.heap(), 2) : 1;
    return step == 0 ? 1 : Math.max(1, span / step + 1);
  }

  private static List<RelDataType> types(RelNode input, int sets, boolean numbered) {
    return UnnestNode.types(RelTypes.typesOf(input), sets, numbered).stream()
        .map(RelTypes::of)
        .toList();
  }
}
