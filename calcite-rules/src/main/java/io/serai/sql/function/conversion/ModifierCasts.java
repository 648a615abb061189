package io.serai.sql.function.conversion;

import io.serai.core.column.Heap;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.core.value.Modifiers;
import io.serai.sql.function.CallSite;
import io.serai.sql.function.Over;
import io.serai.sql.function.Sql;

/** The second step of a cast: to a precision, scale or length. */
@Over({
  Kind.NUMERIC,
  Kind.CHAR,
  Kind.VARCHAR,
  Kind.TIME,
  Kind.TIMESTAMP,
  Kind.TIMESTAMPTZ,
  Kind.INTERVAL
})
public final class ModifierCasts {
  private ModifierCasts() {}

  /** The type of a call's result. */
  public static final class Target {
    private final Type type;

    public Target(CallSite site) {
      type = site.result();
    }
  }

  @Sql(value = ".fit(T) T", canFail = true)
  public static long fit(long value, Heap heap, Target target, Heap out) {
    return Modifiers.apply(target.type, value, heap, out, false);
  }

  @Sql({".cut(char) char", ".cut(varchar) varchar"})
  public static long cut(long text, Heap heap, Target target, Heap out) {
    return Modifiers.apply(target.type, text, heap, out, true);
  }
}
