package io.serai.sql.planner.subquery;

import io.serai.core.type.Type;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/**
 * Where equalities give every outer value, the query's own rows say which values matter.
 *
 * <pre>D ⧑ σ[k = d, p(d)](S) ⊆ π[k, S](σ[k IS NOT NULL, p(k)](S))</pre>
 *
 * <p>The query is then kept for all values, and a change of the outer rows does not reach it. So it
 * must not be able to fail.
 */
public final class DropDomainRule extends DomainRule<RelNode> {
  public DropDomainRule() {
    super(RelNode.class);
  }

  @Override
  @Nullable RelNode push(DomainJoin join, RelNode query) {
    Select select = DomainSelectRule.flattened(query, join::isNeededBy);
    if (join.terms().isExact() || select.inputs().stream().anyMatch(join::isNeededBy)) {
      return null;
    }
    int width = join.width();
    List<RexNode> conditions =
        new ArrayList<>(select.conditions().stream().map(join::bind).toList());
    List<RexNode> columns = new ArrayList<>();
    for (RexNode column : Rexes.columns(join.domain())) {
      RexNode equal = takeEqual(conditions, column, width);
      if (equal == null) {
        return null;
      }
      if (!join.terms().notNull().get(columns.size())) {
        conditions.add(Rexes.not(Rexes.isNull(equal)));
      }
      columns.add(Scalars.move(equal, at -> at - width));
    }
    columns.addAll(select.columns());
    List<RexNode> outputs = Rexes.columns(join.domain());
    select.outputs().forEach(output -> outputs.add(join.bind(output)));
    return new Select(select.inputs(), conditions, outputs)
        .over(select.inputs(), columns::get)
        .toRel();
  }

  /** Removes a condition that equates a column of the domain with something of the query's own. */
  private static @Nullable RexNode takeEqual(List<RexNode> conditions, RexNode column, int width) {
    Type type = RelTypes.typeOf(column);
    for (RexNode condition : conditions) {
      List<RexNode> sides = Scalars.operands(condition);
      if (condition.isA(SqlKind.EQUALS) && sides.contains(column)) {
        RexNode other = sides.get(1 - sides.indexOf(column));
        if (Scalars.columns(other).nextSetBit(0) >= width
            && !Occurrence.isIn(other)
            && type.equals(Domains.commonType(type, RelTypes.typeOf(other)))) {
          conditions.remove(condition);
          return Scalars.relabel(other, type);
        }
      }
    }
    return null;
  }
}
