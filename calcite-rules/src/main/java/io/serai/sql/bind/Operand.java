package io.serai.sql.bind;

import io.serai.core.type.Type;
import io.serai.sql.plan.Expr;
import org.jspecify.annotations.Nullable;

/** A bound expression, whose type may still depend on where it is used. */
sealed interface Operand {
  /** Null while it is unknown. */
  @Nullable Type type();

  /** Where errors about it point. */
  int position();

  record Typed(Expr expr, int position) implements Operand {
    @Override
    public Type type() {
      return expr.type();
    }
  }

  /** A quoted string, or NULL. */
  record Text(@Nullable String text, int position) implements Operand {
    @Override
    public @Nullable Type type() {
      return null;
    }
  }

  /** A parameter, which is of unknown type until its first use that implies one. */
  record Parameter(Parameters all, int number, int position) implements Operand {
    @Override
    public @Nullable Type type() {
      return all.typeOf(number);
    }
  }
}
