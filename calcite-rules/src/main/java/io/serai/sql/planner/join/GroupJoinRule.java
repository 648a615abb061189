package io.serai.sql.planner.join;

import io.serai.core.type.Type;
import io.serai.sql.algebra.Aggregation;
import io.serai.sql.algebra.Comparison;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.Rels;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.rel.Constraints;
import io.serai.sql.planner.rel.Equalities;
import io.serai.sql.planner.rel.Grouping;
import io.serai.sql.planner.rel.Grouping.Call;
import io.serai.sql.planner.rel.MatchJoin;
import io.serai.sql.planner.rel.Rule;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Keys;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * A left join that only says which groups there are needs no index: its keys join the groups as
 * rows of their own, which no call counts.
 *
 * <pre>K ⟕[k] γ[k; f(x)](S) = σ[K has the key](γ[k; f(x)](K × NULL ∪ S))</pre>
 *
 * <p>K must be one column that is unique and never NULL.
 */
public final class GroupJoinRule extends Rule<MatchJoin> {
  public GroupJoinRule() {
    super(MatchJoin.class);
  }

  @Override
  protected @Nullable RelNode rewrite(MatchJoin join) {
    if (join.kind() != MatchJoin.Kind.LEFT
        || join.leftWidth() != 1
        || !(join.right().stripped() instanceof Aggregate aggregate)
        || aggregate.getGroupCount() != 1) {
      return null;
    }
    Select pairs = join.pairs();
    RexNode key = pairs.outputs().get(0);
    Type type = RelTypes.typeOf(key);
    boolean applies =
        join.conditions().size() == 1
            && new Equalities(pairs).classOf(key).containsValue(pairs.outputs().get(1))
            && type.equals(RelTypes.typeOf(pairs.outputs().get(1)))
            && !Keys.hasVariants(type)
            && Constraints.isNotNull(join.left(), 0)
            && Constraints.isUnique(join.left(), ImmutableBitSet.of(0));
    return applies ? grouped(join.left(), aggregate) : null;
  }

  private static RelNode grouped(RelNode keys, Aggregate aggregate) {
    RelNode rows = aggregate.getInput();
    List<RexNode> ofKeys = new ArrayList<>(List.of(Rexes.column(keys, 0)));
    RelTypes.typesOf(rows).stream().skip(1).forEach(type -> ofKeys.add(Scalars.nullOf(type)));
    ofKeys.addAll(List.of(Scalars.TRUE, Scalars.UNKNOWN));
    List<RexNode> ofRows = Rexes.columns(rows);
    ofRows.addAll(List.of(Scalars.UNKNOWN, Scalars.TRUE));
    RelNode both = Rels.union(List.of(Rels.project(keys, ofKeys), Rels.project(rows, ofRows)));
    RexNode key = Rexes.column(both, 0);
    RexNode isKey = Rexes.column(both, ofRows.size() - 2);
    RexNode isRow = Rexes.column(both, ofRows.size() - 1);

    Grouping.Builder groups = new Grouping.Builder(Select.from(both), List.of(key));
    RexNode hasKey = isPositive(groups.add(Call.of(Aggregation.COUNT, isKey)));
    RexNode hasRows = isPositive(groups.add(Call.of(Aggregation.COUNT, isRow)));
    List<RexNode> outputs = new ArrayList<>(List.of(key, ifTrue(hasRows, key)));
    for (Call call : Grouping.of(aggregate, Select.from(both)).calls()) {
      Call ofRowsAlone =
          call.arguments().isEmpty()
              ? Call.of(call.function(), isRow)
              : call.map(argument -> argument.equals(key) ? ifTrue(isRow, key) : argument);
      outputs.add(ifTrue(hasRows, groups.add(ofRowsAlone)));
    }
    return new Select(List.of(groups.build()), List.of(hasKey), outputs).toRel();
  }

  private static RexNode isPositive(RexNode count) {
    return Rexes.compare(Comparison.GREATER, count, Scalars.bigint(0));
  }

  private static RexNode ifTrue(RexNode condition, RexNode value) {
    Type type = RelTypes.typeOf(value);
    return Rexes.caseOf(type, List.of(condition, value, Scalars.nullOf(type)));
  }
}
