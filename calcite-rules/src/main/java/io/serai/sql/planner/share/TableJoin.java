package io.serai.sql.planner.share;

import io.serai.core.table.Layout;
import io.serai.sql.algebra.Exprs;
import io.serai.sql.algebra.RelationScan;
import io.serai.sql.algebra.StoredTable;
import io.serai.sql.plan.Clock;
import io.serai.sql.plan.Expr;
import io.serai.sql.plan.JoinShape;
import io.serai.sql.plan.JoinShape.Field;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.plan.WholeJoin;
import io.serai.sql.planner.cost.Estimator;
import io.serai.sql.planner.keep.KeptScan;
import io.serai.sql.planner.rel.Constraints;
import io.serai.sql.planner.rel.Equalities;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * A join of stored relations, with its filters pulled up again. Unique keys bound it, so even
 * without them it has no more rows than one of its inputs.
 */
final class TableJoin {
  private final Select flat;
  private final Equalities equalities;

  /** For each column of the inputs, laid end to end. */
  private final List<Field> fields = new ArrayList<>();

  private TableJoin(Select flat) {
    this.flat = flat;
    this.equalities = new Equalities(flat);
    List<Integer> byId =
        IntStream.range(0, flat.inputs().size())
            .boxed()
            .sorted(Comparator.comparingLong(input -> table(input).id()))
            .toList();
    for (int input = 0; input < byId.size(); input++) {
      Layout layout = table(input).layout();
      for (int at = 0; at < layout.types().size(); at++) {
        fields.add(
            new Field(byId.indexOf(input), layout.columnIds().get(at), layout.types().get(at)));
      }
    }
  }

  /** Null if it is any other join, or if anything in it can fail. */
  static @Nullable TableJoin of(Select join) {
    Select flat = join;
    for (int input = 0; flat != null && input < join.inputs().size(); input++) {
      Select rows = Select.merged(join.inputs().get(input));
      flat =
          rows.inputs().size() == 1 && isStored(rows.inputs().get(0))
              ? flat.inline(input, rows)
              : null;
    }
    if (flat == null || Scalars.canFail(flat.conditions()) || Scalars.canFail(flat.outputs())) {
      return null;
    }
    TableJoin tables = new TableJoin(flat);
    boolean isKeyed =
        tables.equatesColumns()
            && IntStream.range(0, flat.inputs().size()).anyMatch(tables::identifiesAllOthers);
    return isKeyed ? tables : null;
  }

  JoinShape shape() {
    return new JoinShape(
        IntStream.range(0, flat.inputs().size()).mapToObj(it -> table(it).id()).sorted().toList(),
        equalities.classes().stream()
            .map(members -> Set.copyOf(fieldsAt(Scalars.columns(List.copyOf(members.values())))))
            .collect(Collectors.toSet()));
  }

  /** What its filters and outputs read. */
  List<Field> columns() {
    return fieldsAt(used());
  }

  boolean has(Field column) {
    return fields.contains(column);
  }

  double storedRows(Estimator estimator) {
    return flat.inputs().stream().mapToDouble(estimator::rows).sum();
  }

  /** Over its {@link #columns}, those first that leave the fewest rows. */
  List<Expr> conditions(Estimator estimator) {
    return overColumns(
        equalities.otherConditions().stream()
            .sorted(Comparator.comparingDouble(condition -> selectivity(condition, estimator)))
            .toList());
  }

  List<Expr> outputs() {
    return overColumns(flat.outputs());
  }

  /** All its rows, with the given columns, planned by a function. */
  WholeJoin whole(Set<Field> wanted, Function<RelNode, PlanNode> planner) {
    List<Field> columns = fields.stream().filter(wanted::contains).toList();
    List<RexNode> row = flat.columns();
    List<RexNode> keys = new ArrayList<>(flat.conditions());
    keys.removeAll(equalities.otherConditions());
    List<RexNode> outputs = columns.stream().map(it -> row.get(fields.indexOf(it))).toList();
    return WholeJoin.of(
        planner.apply(new Select(flat.inputs(), keys, outputs).toRel()), shape(), columns);
  }

  private static boolean isStored(RelNode node) {
    return node instanceof RelationScan scan
        && !(scan instanceof KeptScan)
        && scan.stored().id() != Clock.RELATION;
  }

  private StoredTable table(int input) {
    return ((RelationScan) flat.inputs().get(input)).stored();
  }

  private boolean equatesColumns() {
    return equalities.classes().stream()
        .allMatch(
            members ->
                !equalities.isNullSafe(members)
                    && members.values().stream().allMatch(RexInputRef.class::isInstance));
  }

  /** Whether a row of one input leads by unique keys to at most one row of each other. */
  private boolean identifiesAllOthers(int root) {
    Set<Integer> reached = new HashSet<>(Set.of(root));
    int before = 0;
    while (reached.size() > before) {
      before = reached.size();
      for (int input = 0; input < flat.inputs().size(); input++) {
        if (Constraints.isUnique(flat.inputs().get(input), equated(input, reached))) {
          reached.add(input);
        }
      }
    }
    return reached.size() == flat.inputs().size();
  }

  /** The columns of an input that equal a column of some others. */
  private ImmutableBitSet equated(int input, Set<Integer> others) {
    return Scalars.columns(
        equalities.classes().stream()
            .filter(members -> !Collections.disjoint(members.keySet(), others))
            .flatMap(members -> Stream.ofNullable(members.get(input)))
            .map(member -> flat.within(input, member))
            .toList());
  }

  private double selectivity(RexNode condition, Estimator estimator) {
    int input = flat.onlyInputOf(condition);
    if (input < 0) {
      return 1;
    }
    RelNode scan = flat.inputs().get(input);
    return estimator.rows(Select.filter(scan, List.of(flat.within(input, condition))))
        / estimator.rows(scan);
  }

  private ImmutableBitSet used() {
    return Scalars.columns(equalities.otherConditions()).union(Scalars.columns(flat.outputs()));
  }

  private List<Field> fieldsAt(ImmutableBitSet positions) {
    return positions.asList().stream().map(fields::get).toList();
  }

  private List<Expr> overColumns(List<RexNode> expressions) {
    return Scalars.move(expressions, used()::indexOf).stream().map(Exprs::toExpr).toList();
  }
}
