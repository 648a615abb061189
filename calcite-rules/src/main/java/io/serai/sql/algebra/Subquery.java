package io.serai.sql.algebra;

import io.serai.core.type.Type;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.jspecify.annotations.Nullable;

/**
 * A subquery in an expression, as a call of a function. The query sees nothing of the rows around
 * it but its arguments, which it reads as {@linkplain Rexes#outerValue outer values}.
 */
public record Subquery(Form form, RelNode query, List<RexNode> arguments) {
  /** What is made of the query's rows. */
  public enum Form {
    /** The one column of the one row; NULL for no row, and an error for several. */
    SCALAR,
    EXISTS,
    /** The OR of the one column over all rows. IN, ANY and ALL are written with it. */
    ANY
  }

  /** The subquery that an expression is; null for any other expression. */
  public static @Nullable Subquery of(RexNode expression) {
    if (!(Rexes.payload(expression) instanceof Form form)) {
      return null;
    }
    List<RexNode> operands = ((RexCall) expression).getOperands();
    return new Subquery(
        form, ((RexSubQuery) operands.get(0)).rel, operands.subList(1, operands.size()));
  }

  /** Calcite's own subquery takes no arguments, so here it only carries the query. */
  public RexNode toRex() {
    List<RexNode> operands = new ArrayList<>(arguments);
    operands.add(0, RexSubQuery.exists(query));
    Type type = form == Form.SCALAR ? RelTypes.typesOf(query).get(0) : Type.BOOLEAN;
    return Rexes.call(new CarrierOperator(form), type, operands);
  }
}
