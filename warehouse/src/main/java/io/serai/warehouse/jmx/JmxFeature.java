package io.serai.warehouse.jmx;

import static java.util.Objects.requireNonNull;

import io.serai.warehouse.engine.Engine;
import io.serai.warehouse.source.Sources;
import io.serai.warehouse.statement.Feature;
import io.serai.warehouse.statement.Statements;
import org.jspecify.annotations.Nullable;

/**
 * Shows the timeline, members, sources, routes, sinks and views as MXBeans, and starts after them.
 */
public final class JmxFeature implements Feature {
  private @Nullable Beans running;

  @Override
  public void start(Engine engine, Statements statements) {
    Beans beans = new Beans(engine, (Sources) engine.sourceWatch());
    running = beans;
    engine.share(Beans.class, beans);
    beans.open();
  }

  @Override
  public void stop() {
    requireNonNull(running).close();
  }
}
