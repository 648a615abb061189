package io.serai.warehouse.jmx;

import io.serai.warehouse.Figure;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Declares a bean's getter as a {@link Figure}, for JMX, Prometheus and the HTTP API alike. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
@interface Published {
  String key();

  Figure.Unit unit() default Figure.Unit.COUNT;

  boolean counter() default false;

  String about();
}
