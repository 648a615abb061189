package io.serai.sql.algebra;

import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSyntax;
import org.jspecify.annotations.Nullable;

/**
 * An operator that Calcite knows nothing about, and so can neither fold nor rewrite. It carries a
 * constant, a routine, or a special form, and is equal to one that carries the same.
 */
final class CarrierOperator extends SqlOperator {
  private final Object payload;

  CarrierOperator(Object payload) {
    super("", SqlKind.OTHER_FUNCTION, 0, 0, null, null, null);
    this.payload = payload;
  }

  Object payload() {
    return payload;
  }

  /** Some of Calcite compares expressions as text, so the name tells all payloads apart. */
  @Override
  public String getName() {
    return payload.toString();
  }

  @Override
  public SqlSyntax getSyntax() {
    return SqlSyntax.FUNCTION_ID;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof CarrierOperator that && payload.equals(that.payload);
  }

  @Override
  public int hashCode() {
    return payload.hashCode();
  }
}
