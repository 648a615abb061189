package io.serai.sql.function;

import io.serai.core.type.Type;
import io.serai.sql.plan.Expr;
import java.time.ZoneId;
import java.util.List;

/** What is known of a call before any row arrives. */
public record CallSite(List<Expr> operands, Type result, ZoneId zone) {
  public Expr operand(int position) {
    return operands.get(position);
  }
}
