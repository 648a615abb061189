package io.serai.sql.function;

import io.serai.core.type.Kind;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Makes a public static method the cast from each of some kinds to each of some others. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Cast {
  Kind[] from();

  Kind[] to();

  /** The least deliberate context in which it applies. */
  Coercion context();

  /** Whether some values make it raise an error. */
  boolean canFail() default false;

  /** Whether it may return {@link Routine#NULL}. */
  boolean nullable() default false;
}
