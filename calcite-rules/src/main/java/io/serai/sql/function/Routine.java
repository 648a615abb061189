package io.serai.sql.function;

import io.serai.sql.system.SystemState;
import java.lang.reflect.Method;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One overload of a SQL function, operator or cast: a static method that generated code calls.
 * Every routine is strict: a NULL operand gives NULL, and the method is not called.
 *
 * @param name as a user writes it, such as {@code +} or {@code upper}
 * @param canFail whether some arguments make it raise an error
 * @param nullable whether the method may return {@link #NULL}
 * @param zone the time zone that it works in; UTC if it needs none, so that equal work is shared
 * @param given the helper that the binder has given it, such as what it looks into; else null
 */
public record Routine(
    String name,
    Method method,
    boolean canFail,
    boolean nullable,
    ZoneId zone,
    @Nullable Object given) {
  /** NULL as a result. No boolean, float or variable-width value has this word. */
  public static final long NULL = -1;

  /** The name of every cast. */
  public static final String CAST = "cast";

  public Routine(String name, Method method, boolean canFail) {
    this(name, method, canFail, false, ZoneOffset.UTC);
  }

  public Routine(String name, Method method, boolean canFail, boolean nullable, ZoneId zone) {
    this(name, method, canFail, nullable, zone, null);
  }

  /** Whether it looks into the catalog or the session. */
  public boolean readsSystem() {
    return Arrays.asList(method.getParameterTypes()).contains(SystemState.class);
  }

  /** Whether it must be called for each row, even with constant operands. */
  boolean isPerRow() {
    return given instanceof SystemState system
        && (system.changesSettings() || SystemState.readsRows(name));
  }

  public Routine with(Object helper) {
    return new Routine(name, method, canFail, nullable, zone, helper);
  }

  Routine in(ZoneId timeZone) {
    return new Routine(name, method, canFail, nullable, timeZone, given);
  }

  /** For a call whose operands are known to be safe. */
  Routine infallible() {
    return new Routine(name, method, false, nullable, zone, given);
  }

  @Override
  public String toString() {
    return method.getDeclaringClass().getSimpleName()
        + "."
        + method.getName()
        + (zone.equals(ZoneOffset.UTC) ? "" : "@" + zone);
  }
}
