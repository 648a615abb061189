package io.serai.sql.planner.cost;

import io.serai.core.type.Type;
import io.serai.sql.algebra.Comparison;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.rel.Constraints;
import io.serai.sql.planner.rel.Equalities;
import io.serai.sql.planner.rel.Grouping;
import io.serai.sql.planner.rel.JoinBlock;
import io.serai.sql.planner.rel.Rule;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Keys;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Keeps only those groups that a join with a few rows leaves, as for a correlated subquery.
 *
 * <pre>R ⋈[k] γ[k](S) = R ⋈[k] γ[k](S ⋈[k] R)    if k is unique in R</pre>
 *
 * <p>The rows of S must then be stored, and not just their groups. So this is done only where the
 * join stores about as many rows of another input anyway.
 */
public final class WantedGroupsRule extends Rule<JoinBlock> {
  private static final double MAX_SHARE_WANTED = 0.1;
  private static final double MAX_GROWTH = 2;

  private final Estimator estimator;

  public WantedGroupsRule(Estimator estimator) {
    super(JoinBlock.class);
    this.estimator = estimator;
  }

  @Override
  protected @Nullable RelNode rewrite(JoinBlock block) {
    Select join = block.select();
    for (int grouped = 0; grouped < join.inputs().size(); grouped++) {
      Select above = Select.merged(join.inputs().get(grouped));
      if (above.inputs().size() == 1
          && above.inputs().get(0).stripped() instanceof Aggregate aggregate
          && storesAsMuch(join, aggregate.getInput())) {
        for (int few = 0; few < join.inputs().size(); few++) {
          RelNode rows = join.inputs().get(few);
          RelNode wanted =
              few != grouped && estimator.rows(rows) < MAX_SHARE_WANTED * estimator.rows(aggregate)
                  ? wantedBy(rows, sharedKeys(join, few, grouped, above, aggregate), aggregate)
                  : null;
          if (wanted != null) {
            List<RelNode> inputs = new ArrayList<>(join.inputs());
            inputs.set(
                grouped, new Select(List.of(wanted), above.conditions(), above.outputs()).toRel());
            return block.copy(block.getTraitSet(), inputs);
          }
        }
      }
    }
    return null;
  }

  private boolean storesAsMuch(Select join, RelNode rows) {
    return join.inputs().stream()
        .filter(input -> !(Select.merged(input).inputs().get(0).stripped() instanceof Aggregate))
        .anyMatch(input -> MAX_GROWTH * estimator.rows(input) >= estimator.rows(rows));
  }

  /** For each column of one input that must equal a key of the aggregate in another, that key. */
  private static Map<Integer, Integer> sharedKeys(
      Select join, int few, int grouped, Select above, Aggregate aggregate) {
    Equalities equalities = new Equalities(join);
    Map<Integer, Integer> keys = new TreeMap<>();
    for (Map<Integer, RexNode> members : equalities.classes()) {
      int column = columnOf(join, members, few);
      int output = columnOf(join, members, grouped);
      int key = output < 0 ? -1 : Keys.columnOf(above.outputs().get(output));
      if (column >= 0
          && key >= 0
          && key < aggregate.getGroupCount()
          && !equalities.isNullSafe(members)) {
        keys.put(column, key);
      }
    }
    return keys;
  }

  private static int columnOf(Select join, Map<Integer, RexNode> members, int input) {
    RexNode member = members.get(input);
    return member == null ? -1 : Keys.columnOf(join.within(input, member));
  }

  private static @Nullable RelNode wantedBy(
      RelNode rows, Map<Integer, Integer> keys, Aggregate aggregate) {
    Grouping grouping = Grouping.of(aggregate);
    Select source = grouping.source();
    if (keys.isEmpty()
        || source.inputs().size() == JoinBlock.MAX_INPUTS
        || source.inputs().stream().anyMatch(it -> it.stripped().deepEquals(rows.stripped()))
        || !Constraints.isUnique(rows, ImmutableBitSet.of(keys.keySet()))) {
      return null;
    }
    List<RexNode> conditions = new ArrayList<>(source.conditions());
    int offset = source.offset(source.inputs().size());
    keys.forEach(
        (column, key) ->
            conditions.add(
                equal(
                    grouping.keys().get(key),
                    Scalars.move(Rexes.column(rows, column), at -> at + offset))));
    List<RelNode> inputs = new ArrayList<>(source.inputs());
    inputs.add(rows);
    return new Grouping(
            new Select(inputs, conditions, List.of()), grouping.keys(), grouping.calls())
        .toRel();
  }

  private static RexNode equal(RexNode a, RexNode b) {
    Type type = Keys.commonType(List.of(RelTypes.typeOf(a), RelTypes.typeOf(b)));
    return Rexes.compare(Comparison.EQUAL, Rexes.relabel(a, type), Rexes.relabel(b, type));
  }
}
