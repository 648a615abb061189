package io.serai.sql.function;

import io.serai.core.type.Kind;
import io.serai.sql.plan.Expr;
import java.util.Arrays;
import java.util.List;

/** A routine with the kinds that it is declared for. */
record Overload(Routine routine, List<Kind> parameters, Kind result) implements Definition {
  @Override
  public Expr expand(CallSite site) {
    Routine called = needsZone() ? routine.in(site.zone()) : routine;
    return Safety.prove(new Expr.Call(called, site.operands(), site.result()));
  }

  /** A time zone reaches a method only through a helper, and matters only to instants. */
  private boolean needsZone() {
    return (result == Kind.TIMESTAMPTZ || parameters.contains(Kind.TIMESTAMPTZ))
        && Arrays.stream(routine.method().getParameterTypes())
            .anyMatch(Zoned.class::isAssignableFrom);
  }
}
