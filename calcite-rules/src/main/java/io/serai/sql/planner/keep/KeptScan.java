package io.serai.sql.planner.keep;

import com.google.common.collect.ImmutableSet;
import io.serai.core.remote.Keep;
import io.serai.core.table.Layout;
import io.serai.core.type.Type;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.RelationScan;
import io.serai.sql.algebra.StoredTable;
import io.serai.sql.plan.Expr;
import io.serai.sql.plan.KeptTable;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.plan.PlanNodes;
import io.serai.sql.planner.Keeping;
import io.serai.sql.planner.cost.Costs;
import io.serai.sql.planner.cost.Estimable;
import io.serai.sql.planner.cost.Estimate;
import io.serai.sql.planner.cost.Estimator;
import io.serai.sql.planner.explain.Explainable;
import io.serai.sql.planner.explain.Labels;
import io.serai.sql.planner.lower.Lowering;
import io.serai.sql.planner.rel.Constrained;
import io.serai.sql.planner.rel.Constraints;
import io.serai.sql.planner.rel.Nodes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.util.ImmutableBitSet;

/** A scan of a kept table. No rule looks below it, but its size and keys are its definition's. */
public final class KeptScan extends RelationScan implements Constrained, Estimable, Explainable {
  private final Contents contents;
  private final RelNode definition;
  private final RelNode input;
  private final KeptTable table;

  private KeptScan(long id, Keep keep, Contents contents, RelNode input, Keeping keeping) {
    super(input.getCluster(), describe(id, contents.stored()));
    this.contents = contents;
    this.definition = contents.stored();
    this.input = input;
    PlanNode plan = Lowering.lower(input);
    Set<Long> unkept =
        PlanNodes.relations(plan).stream()
            .filter(keeping::lacks)
            .collect(ImmutableSet.toImmutableSet());
    this.table = new KeptTable(id, keep, unkept, plan, Upkeep.of(id, contents));
  }

  /** An auxiliary view, which any view that needs the same finds by its id. */
  static KeptScan auxiliary(Contents contents, Keeping keeping) {
    RelationScan table = contents.table();
    List<List<Expr>> parts =
        Stream.of(contents.rows().conditions(), contents.values(), contents.addends())
            .map(list -> list.stream().map(it -> Contents.byColumnIds(table, it)).toList())
            .toList();
    long id = Fingerprint.id(Keep.AUXILIARY, table.stored().id(), parts);
    return new KeptScan(id, Keep.AUXILIARY, contents, contents.input(), keeping);
  }

  /** A part of one view's state, whose input is planned already. */
  static KeptScan own(long id, Contents contents, RelNode input, Keeping keeping) {
    return new KeptScan(id, Keep.NOTHING, contents, input, keeping);
  }

  /** The kept tables that a plan reads at any depth, each after those that it reads. */
  public static List<KeptScan> allIn(RelNode root) {
    Map<Long, KeptScan> scans = new LinkedHashMap<>();
    for (RelNode node : Nodes.all(root)) {
      if (node instanceof KeptScan scan && !scans.containsKey(scan.table.id())) {
        allIn(scan.input).forEach(below -> scans.putIfAbsent(below.table.id(), below));
        scans.put(scan.table.id(), scan);
      }
    }
    return List.copyOf(scans.values());
  }

  public KeptTable table() {
    return table;
  }

  /** The finished plan of the table's input. */
  public RelNode input() {
    return input;
  }

  /** What a changed row of the input costs to add up and to store. */
  public double upkeepCost() {
    double storing = Costs.index(Costs.width(this));
    return contents.hasTotals() ? storing + Costs.index(Costs.width(input)) : storing;
  }

  Contents contents() {
    return contents;
  }

  @Override
  public boolean isUnique(ImmutableBitSet columns, BiPredicate<RelNode, ImmutableBitSet> isUnique) {
    return !contents.hasTotals() && isUnique.test(definition, columns);
  }

  @Override
  public boolean isNotNull(int column) {
    return Constraints.isNotNull(definition, column);
  }

  @Override
  public Estimate estimate(Estimator estimator) {
    return estimator.of(definition);
  }

  @Override
  public List<String> columns(Labels labels) {
    return labels.columns(definition);
  }

  @Override
  public String title(Labels labels) {
    String what = contents.hasTotals() ? "totals " : "rows ";
    return "Keep " + what + Labels.list(columns(labels));
  }

  private static StoredTable describe(long id, RelNode definition) {
    List<Type> types = RelTypes.typesOf(definition);
    List<String> names = IntStream.range(0, types.size()).mapToObj(i -> "$" + i).toList();
    return new StoredTable(id, Labels.source(definition), Layout.bag(types), names, Set.of());
  }
}
