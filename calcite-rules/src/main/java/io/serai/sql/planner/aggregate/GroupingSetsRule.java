package io.serai.sql.planner.aggregate;

import io.serai.core.type.Type;
import io.serai.core.value.Value;
import io.serai.sql.algebra.Aggregation;
import io.serai.sql.algebra.ConstantRows;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.Rels;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.rel.Grouping;
import io.serai.sql.planner.rel.Grouping.Call;
import io.serai.sql.planner.rel.Rule;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Each row is repeated for each set, with the set's number and with NULL for the keys that it
 * lacks. One aggregate then forms the groups of all sets.
 *
 * <pre>γ[S₁, …, Sₙ; f(x)](R) = γ[k, i; f(x)](⋃ᵢ π[k or NULL, i, x](R) ∪ E)</pre>
 *
 * <p>E has a row of NULLs for each empty set. No call counts it, and it keeps that set's one group
 * when R is empty. GROUPING is a constant of each set, and so one more key.
 */
public final class GroupingSetsRule extends Rule<GroupingSets> {
  public GroupingSetsRule() {
    super(GroupingSets.class);
  }

  @Override
  protected RelNode rewrite(GroupingSets node) {
    List<Call> masks = node.calls().stream().filter(GroupingSetsRule::isMask).toList();
    List<RexNode> arguments =
        node.calls().stream()
            .filter(call -> !isMask(call))
            .flatMap(call -> call.withAnArgument().arguments().stream())
            .distinct()
            .toList();
    List<List<RexNode>> projections = new ArrayList<>();
    List<List<Value>> seeds = new ArrayList<>();
    for (ImmutableBitSet set : node.sets()) {
      List<RexNode> row = new ArrayList<>();
      node.keys().forEach(key -> row.add(set.get(row.size()) ? key : nullLike(key)));
      masks.forEach(mask -> row.add(integer(bitsOf(mask, set))));
      row.add(integer(projections.size()));
      if (set.isEmpty()) {
        seeds.add(seed(row, arguments));
      }
      row.addAll(arguments);
      projections.add(List.copyOf(row));
    }
    RelNode repeated = new Expand(node.getInput(0), List.copyOf(projections));
    if (!seeds.isEmpty()) {
      RelNode empty = new ConstantRows(node.getCluster(), RelTypes.typesOf(repeated), seeds);
      repeated = Rels.union(List.of(repeated, empty));
    }

    List<RexNode> columns = Rexes.columns(repeated);
    int keys = node.keys().size();
    int allKeys = keys + masks.size() + 1;
    Grouping.Builder groups =
        new Grouping.Builder(Select.from(repeated), columns.subList(0, allKeys));
    List<RexNode> outputs = new ArrayList<>(columns.subList(0, keys));
    for (Call call : node.calls()) {
      outputs.add(
          isMask(call)
              ? columns.get(keys + masks.indexOf(call))
              : groups.add(
                  call.withAnArgument().map(it -> columns.get(allKeys + arguments.indexOf(it)))));
    }
    return groups.build(outputs);
  }

  static boolean isMask(Call call) {
    return call.function() == Aggregation.GROUPING;
  }

  /** A bit for each argument, the last one lowest, which is 1 if the set lacks it. */
  private static int bitsOf(Call mask, ImmutableBitSet set) {
    int bits = 0;
    for (RexNode key : mask.arguments()) {
      bits = 2 * bits + (set.get(((RexInputRef) key).getIndex()) ? 0 : 1);
    }
    return bits;
  }

  private static List<Value> seed(List<RexNode> keys, List<RexNode> arguments) {
    List<Value> row = new ArrayList<>();
    keys.forEach(key -> row.add(Objects.requireNonNull(Rexes.valueOf(key))));
    arguments.forEach(argument -> row.add(Value.nullOf(RelTypes.typeOf(argument))));
    return row;
  }

  private static RexNode nullLike(RexNode value) {
    return Scalars.nullOf(RelTypes.typeOf(value));
  }

  private static RexNode integer(int value) {
    return Rexes.literal(Value.of(Type.INTEGER, value));
  }
}
