package io.serai.sql.plan;

/**
 * Binding or planning has met a choice that depends on a {@linkplain Expr.Deferred deferred} value,
 * so no one plan suits every run of the statement.
 */
public final class ValueNeeded extends RuntimeException {
  private static final long serialVersionUID = 1;

  public ValueNeeded() {
    super("the plan depends on a parameter's value", null, false, false);
  }
}
