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
   *
   * <p>A type may also be an array such as {@code text[]}, or a {@link Formal.Family}. A last one
   * with {@code ...} stands for one or more arguments, which reach the method as one record.
   *
   * <p>With {@code setof text} or {@code setof (key text, value jsonb)} as its result, the method
   * returns an array of the rows, which are records if the columns are listed. The result {@code
   * record} takes its columns from a column definition list.
   */
  String[] value();

  /** The text of the last parameters' values, for a call that leaves them out. */
  String[] defaults() default {};

  /** The parameters' names, if a call may use them. */
  String[] names() default {};

  /** Whether some arguments make it raise an error. */
  boolean canFail() default false;

  /** Whether it may return {@link Routine#NULL}. */
  boolean nullable() default false;

  /** If false, the method receives one record of all the arguments, which may be NULL in it. */
  boolean strict() default true;
}
