package io.serai.sql.function.array;

import io.serai.core.value.ArrayShape;
import io.serai.core.value.CompositeBuilder;
import io.serai.sql.function.CallSite;

/** The buffers in which a call builds its result. */
public class Building {
  private final CompositeBuilder builder;
  private final ArrayShape shape = new ArrayShape();

  public Building(CallSite site) {
    builder = new CompositeBuilder(site.result());
  }

  final CompositeBuilder start() {
    return builder.start();
  }

  final ArrayShape shape() {
    return shape.clear();
  }
}
