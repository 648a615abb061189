package io.serai.sql.function;

import io.serai.core.type.Kind;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** The kinds that {@code T} stands for in the {@link Sql} declarations of a method or a class. */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.TYPE})
public @interface Over {
  Kind[] value();
}
