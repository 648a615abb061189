package io.serai.maintenance.demand;

import com.google.common.primitives.Ints;
import io.serai.core.column.Batch;
import io.serai.core.type.Type;
import io.serai.maintenance.codegen.RowProgram;
import io.serai.maintenance.codegen.RowPrograms;
import io.serai.maintenance.state.Records;
import io.serai.sql.plan.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** The rows whose columns at some positions hold one of some keys. */
record KeySet(List<Integer> positions, KeyValues values) implements Restriction {
  @Override
  public boolean isNothing() {
    return values.rows().isEmpty();
  }

  @Override
  public boolean rejectsNull(int position) {
    return !values.hasNull(positions.indexOf(position));
  }

  @Override
  public IntPredicate test(Batch batch) {
    int[] ids = values.find(batch.select(Ints.toArray(positions)));
    return row -> ids[row] != Records.NONE;
  }

  @Override
  public List<Restriction> through(IntFunction<@Nullable Expr> outputs, Workspace space) {
    List<Integer> below = new ArrayList<>();
    List<Expr> keys = new ArrayList<>();
    List<Restriction> others = new ArrayList<>();
    for (int i = 0; i < positions.size(); i++) {
      Expr output = outputs.apply(positions.get(i));
      if (output == null) {
        continue;
      }
      if (output instanceof Expr.Literal only && only.value().isNull() && !values.hasNull(i)) {
        return List.of(new KeySet(List.of(), new KeyValues(List.of(), Rows.EMPTY, space)));
      }
      Type type = values.types().get(i);
      Origin origin = Origin.of(output, !values.hasNull(i));
      Expr key = origin.undo(new Expr.Input(i, type));
      if (key == null && !values.hasNull(i)) {
        Range hull = Range.around(positions.get(i), type, values.rows().select(List.of(i)));
        others.addAll(hull.through(outputs, space));
      } else if (key != null && !below.contains(origin.position())) {
        below.add(origin.position());
        keys.add(key);
        others.addAll(Conditions.restrictions(origin.guards(), space));
      }
    }
    if (!below.isEmpty()) {
      others.add(0, new KeySet(List.copyOf(below), computed(keys, space)));
    }
    return others;
  }

  /** A key that cannot be cast back is that of no row, and is left out. */
  private KeyValues computed(List<Expr> keys, Workspace space) {
    if (keys.size() == positions.size() && keys.stream().allMatch(Expr.Input.class::isInstance)) {
      return values;
    }
    RowProgram program = RowPrograms.compile(values.types(), List.of(), keys);
    return new KeyValues(
        keys.stream().map(Expr::type).toList(),
        values.rows().map(batch -> program.run(batch, Workspace.IGNORED)),
        space);
  }
}
