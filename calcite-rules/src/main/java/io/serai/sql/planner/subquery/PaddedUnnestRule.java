package io.serai.sql.planner.subquery;

import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.rel.MatchJoin;
import io.serai.sql.planner.rel.Rule;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.rel.Unnest;
import io.serai.sql.planner.scalar.Scalars;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * A left join with a function and no condition needs no state: the function pads an empty set by
 * itself. An output that is more than one of its columns is NULL where the ordinality is.
 *
 * <pre>R ⟕ π(unnest(unit)) = R ⧑ π(padded unnest(unit))</pre>
 */
public final class PaddedUnnestRule extends Rule<DependentJoin> {
  public PaddedUnnestRule() {
    super(DependentJoin.class);
  }

  @Override
  protected @Nullable RelNode rewrite(DependentJoin join) {
    if (join.kind() != MatchJoin.Kind.LEFT || !join.reach().equals(Scalars.TRUE)) {
      return null;
    }
    Select query = Select.merged(join.query());
    if (!isUnconditional(query) || !(query.inputs().get(0) instanceof Unnest unnest)) {
      return null;
    }
    Select arguments = Select.merged(unnest.getInput(0));
    if (!isUnconditional(arguments) || !OneRow.isUnit(arguments.inputs().get(0))) {
      return null;
    }
    Unnest padded = unnest.padded();
    RexNode hasRow = Rexes.not(Rexes.isNull(Rexes.column(padded, padded.number())));
    List<RexNode> outputs =
        query.outputs().stream()
            .map(
                output ->
                    output instanceof RexInputRef column && column.getIndex() >= unnest.passed()
                        ? output
                        : OneRow.when(List.of(hasRow), output))
            .toList();
    RelNode rows = Select.from(padded).withOutputs(outputs).toRel();
    return new DependentJoin(null, join.rows(), rows, join.arguments(), Scalars.TRUE);
  }

  private static boolean isUnconditional(Select select) {
    return select.inputs().size() == 1
        && select.conditions().stream().allMatch(Scalars.TRUE::equals);
  }
}
