package io.serai.sql.function;

import io.serai.core.type.Kind;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a public static method the body of SQL functions or operators. It is called only when no
 * argument is NULL. {@link Argument} says what its parameters receive.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Sql {
  /**
   * The overloads, each like {@code "repeat(text, integer) text"}, in the names of {@link Kind}.
   * One with {@code T} stands for several: see {@link Over}. One that starts with a dot serves
   * other definitions, and SQL cannot call it.
   */
  String[] value();

  /** Whether some arguments make it raise an error. */
  boolean canFail() default false;

  /** Whether it may return {@link Routine#NULL}. */
  boolean nullable() default false;
}
