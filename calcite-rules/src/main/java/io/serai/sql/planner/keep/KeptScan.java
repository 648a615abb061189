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
import io.serai.sql.planner.Promises;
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
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** A scan of a kept table. No rule looks below it, but its size and keys are its definition's. */
public final class KeptScan extends RelationScan implements Constrained, Estimable, Explainable {
  private final Contents contents;
  private final RelNode definition;
  private final RelNode input;
  private final KeptTable keptTable;

  /**
   * The auxiliary view whose rows its own must join, and the ids of the columns that they do by.
   */
  private final @Nullable KeptScan parent;

  private final List<Integer> foreignKey;

  private KeptScan(KeptScan whole, KeptTable reduced, KeptScan parent, List<Integer> foreignKey) {
    super(whole.getCluster(), describe(reduced.id(), whole.definition));
    this.contents = whole.contents;
    this.definition = whole.definition;
    this.input = whole.input;
    this.keptTable = reduced;
    this.parent = parent;
    this.foreignKey = foreignKey;
  }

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
    this.keptTable = new KeptTable(id, keep, unkept, plan, Upkeep.of(id, contents));
    this.parent = null;
    this.foreignKey = List.of();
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
      if (node instanceof KeptScan scan && !scans.containsKey(scan.keptTable.id())) {
        allIn(scan.parent == null ? scan.input : scan.parent)
            .forEach(below -> scans.putIfAbsent(below.keptTable.id(), below));
        scans.put(scan.keptTable.id(), scan);
      }
    }
    return List.copyOf(scans.values());
  }

  /** This auxiliary view without the rows that have no parent. Both store the key's columns. */
  KeptScan reducedBy(KeptScan by, Promises.Reference key) {
    List<Integer> own = key.columns().stream().map(contents::positionOf).toList();
    List<Integer> referenced =
        key.key().stream().map(it -> by.contents.positionOf(it) + 1).toList();
    long id = Fingerprint.id(keptTable.id(), own, by.keptTable.id(), referenced);
    KeptTable.Reduction reduction =
        new KeptTable.Reduction(
            by.keptTable, own, own.stream().map(at -> at + 1).toList(), referenced);
    KeptTable reduced =
        new KeptTable(
            id,
            keptTable.keep(),
            keptTable.unkept(),
            keptTable.input(),
            Upkeep.of(id, contents),
            reduction);
    return new KeptScan(this, reduced, by, key.columns());
  }

  @Nullable KeptScan parent() {
    return parent;
  }

  /** The ids of the columns that decide whether a row of its table is in this auxiliary view. */
  Set<Integer> deciders() {
    Set<Integer> ids = new HashSet<>(foreignKey);
    for (int column : Scalars.columns(contents.rows().conditions())) {
      ids.add(contents.table().stored().layout().columnIds().get(column));
    }
    return ids;
  }

  /** How many conditions its rows have met, those on their ancestors included. */
  int conditionCount() {
    return contents.rows().conditions().size() + (parent == null ? 0 : parent.conditionCount());
  }

  public KeptTable table() {
    return keptTable;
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
    List<String> columns = new ArrayList<>(labels.columns(input));
    if (contents.hasTotals()) {
      columns.subList(contents.values().size(), columns.size()).replaceAll(it -> "sum(" + it + ")");
      columns.add("count(*)");
    }
    return columns;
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
