package io.serai.sql.planner.join;

import io.serai.core.type.Type;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.rel.MatchJoin;
import io.serai.sql.planner.rel.MatchJoin.Kind;
import io.serai.sql.planner.rel.Rule;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Computes what can fail above the join, so that a row that the result lacks raises no error.
 *
 * <pre>R ⟕[p] π[f](S) = π[R, CASE WHEN t THEN f END](R ⟕[p∘f] (S × t))    where t is TRUE</pre>
 *
 * <p>A side that is never padded needs no t, nor does an f that makes NULL of NULLs. A full join
 * keeps every row, and so gains nothing.
 */
public final class LateOutputsRule extends Rule<MatchJoin> {
  /** Each use of a column copies its expression, so nested queries could grow exponentially. */
  private static final int MAX_NODES = 1000;

  public LateOutputsRule() {
    super(MatchJoin.class);
  }

  @Override
  protected @Nullable RelNode rewrite(MatchJoin join) {
    for (int side = 0; side < 2 && join.kind() != Kind.FULL; side++) {
      Select input = Select.of(join.getInput(side));
      if (input != null && input.outputs().stream().anyMatch(LateOutputsRule::waits)) {
        return lifted(join, side, input);
      }
    }
    return null;
  }

  private static boolean waits(RexNode output) {
    return Scalars.canFail(output) && output.nodeCount() <= MAX_NODES;
  }

  private static RelNode lifted(MatchJoin join, int side, Select input) {
    List<RexNode> below = new ArrayList<>();
    List<RexNode> values = new ArrayList<>();
    int offset = join.pairs().offset(side);
    for (RexNode output : input.outputs()) {
      values.add(
          waits(output)
              ? Scalars.substitute(output, at -> place(input.columns().get(at), below, offset))
              : place(output, below, offset));
    }
    List<RexNode> shown = new ArrayList<>(values);
    if (side == 1 && join.kind() == Kind.LEFT) {
      shown.replaceAll(value -> nullIfPadded(value, below, offset));
    }
    List<RelNode> inputs = new ArrayList<>(join.getInputs());
    inputs.set(side, input.withOutputs(below).toRel());
    int growth = below.size() - values.size();
    List<RexNode> pair = replaced(join.pairs().outputs(), offset, values, growth);
    RelNode joined =
        join.with(inputs.get(0), inputs.get(1), Scalars.substitute(join.conditions(), pair::get));
    return side == 1 && join.kind() != Kind.LEFT
        ? joined
        : Select.from(joined)
            .withOutputs(replaced(Rexes.columns(join), offset, shown, growth))
            .toRel();
  }

  /** The joined column for a value that the input computes. */
  private static RexNode place(RexNode value, List<RexNode> below, int offset) {
    if (!below.contains(value)) {
      below.add(value);
    }
    return Rexes.column(offset + below.indexOf(value), RelTypes.typeOf(value));
  }

  private static RexNode nullIfPadded(RexNode value, List<RexNode> below, int offset) {
    ImmutableBitSet columns = Scalars.columns(value);
    if (Nulls.isNull(value, columns) && !mayFailOnNulls(value, columns)) {
      return value;
    }
    Type type = RelTypes.typeOf(value);
    return Rexes.caseOf(
        type, List.of(place(Scalars.TRUE, below, offset), value, Scalars.nullOf(type)));
  }

  private static boolean mayFailOnNulls(RexNode value, ImmutableBitSet columns) {
    return Scalars.canFail(value)
        && (!Nulls.isNull(value, columns)
            || Scalars.operands(value).stream().anyMatch(it -> mayFailOnNulls(it, columns)));
  }

  /** Columns, with values in place of those from an offset on, and the later ones moved. */
  private static List<RexNode> replaced(
      List<RexNode> columns, int offset, List<RexNode> values, int growth) {
    List<RexNode> result = new ArrayList<>(columns.subList(0, offset));
    result.addAll(values);
    result.addAll(Scalars.move(columns.subList(result.size(), columns.size()), at -> at + growth));
    return result;
  }
}
