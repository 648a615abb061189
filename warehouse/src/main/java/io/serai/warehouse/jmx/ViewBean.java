package io.serai.warehouse.jmx;

import io.serai.catalog.View;
import io.serai.maintenance.Reading;
import io.serai.maintenance.view.ViewMetrics;
import io.serai.warehouse.engine.Engine;
import io.serai.warehouse.keep.KeptFigures;
import io.serai.warehouse.view.ViewState;
import org.jspecify.annotations.Nullable;

record ViewBean(Engine engine, View view) implements ViewMXBean {
  @Override
  public String getState() {
    return state().name();
  }

  @Override
  public @Nullable String getError() {
    return state().error();
  }

  @Override
  public long getLagMillis() {
    return metrics().lagMillis();
  }

  @Override
  public long getFrontierMicros() {
    return metrics().status().frontier();
  }

  @Override
  public long getRowCount() {
    return metrics().rows();
  }

  @Override
  public long getStateBytes() {
    return metrics().stateBytes();
  }

  @Override
  public long getChangeCount() {
    return metrics().changes();
  }

  @Override
  public double getChangesPerSecond() {
    return metrics().changesPerSecond();
  }

  @Override
  public long getKeptBytes() {
    return KeptFigures.of(view, engine).bytes();
  }

  @Override
  public long getSourceQueryCount() {
    return KeptFigures.of(view, engine).queries();
  }

  @Override
  public long getRefillCount() {
    return KeptFigures.of(view, engine).refills();
  }

  @Override
  public void pause() {
    Beans.operate(() -> engine.maintainer().pauseView(view.id()));
  }

  @Override
  public void resume() {
    Beans.operate(() -> engine.maintainer().resumeView(view.id()));
  }

  private ViewState state() {
    try (Reading reading = engine.maintainer().read()) {
      return ViewState.of(view, engine, reading);
    }
  }

  private ViewMetrics metrics() {
    return engine.maintainer().viewMetrics(view.id());
  }
}
