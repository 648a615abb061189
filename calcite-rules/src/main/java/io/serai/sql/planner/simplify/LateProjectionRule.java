package io.serai.sql.planner.simplify;

import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.rel.Rule;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * A row that LIMIT leaves out raises no error, unless it does so in a sort key.
 *
 * <pre>LIMIT (π[f](R)) = π[f](LIMIT (R))</pre>
 */
public final class LateProjectionRule extends Rule<Sort> {
  public LateProjectionRule() {
    super(Sort.class);
  }

  @Override
  protected @Nullable RelNode rewrite(Sort sort) {
    Select select = sort.fetch == null ? null : Select.of(sort.getInput());
    if (select == null) {
      return null;
    }
    List<RexNode> columns = select.columns();
    List<RexNode> below = new ArrayList<>(select.outputs());
    List<RexNode> above = Rexes.columns(sort);
    int width = below.size();
    for (int i = 0; i < width; i++) {
      RexNode output = below.get(i);
      if (Scalars.canFail(output) && !sort.getCollation().getKeys().contains(i)) {
        above.set(i, Scalars.move(output, column -> indexOf(columns.get(column), below, width)));
        below.set(i, Scalars.nullOf(RelTypes.typeOf(output)));
      }
    }
    if (below.equals(select.outputs())) {
      return null;
    }
    RelNode sorted = sort.copy(sort.getTraitSet(), List.of(select.withOutputs(below).toRel()));
    return Select.from(sorted).withOutputs(above).toRel();
  }

  /** Where a column lies among those from {@code first} on, to which it is added if need be. */
  private static int indexOf(RexNode column, List<RexNode> columns, int first) {
    if (columns.lastIndexOf(column) < first) {
      columns.add(column);
    }
    return columns.lastIndexOf(column);
  }
}
