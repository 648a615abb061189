package io.serai.sql.function;

import io.serai.sql.plan.Expr;

/** How a {@link Signature} is computed: by one routine, or by several and special forms. */
public interface Definition {
  Expr expand(CallSite site);

  /** Whether any NULL operand makes the result NULL. */
  default boolean isStrict() {
    return true;
  }
}
