package io.serai.warehouse.jmx;

import io.serai.catalog.View;
import io.serai.core.error.SqlState;
import io.serai.maintenance.Reading;
import io.serai.maintenance.view.ViewMetrics;
import io.serai.sql.syntax.Quoting;
import io.serai.warehouse.Warehouse;
import io.serai.warehouse.engine.Engine;
import io.serai.warehouse.keep.KeptFigures;
import io.serai.warehouse.view.ViewState;
import org.jspecify.annotations.Nullable;

record ViewBean(Engine engine, long id) implements ViewMXBean {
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
    return kept().bytes();
  }

  @Override
  public long getSourceQueryCount() {
    return kept().queries();
  }

  @Override
  public long getRefillCount() {
    return kept().refills();
  }

  @Override
  public void pause() {
    Beans.operate(() -> engine.maintainer().pauseView(id));
  }

  @Override
  public void resume() {
    Beans.operate(() -> engine.maintainer().resumeView(id));
  }

  @Override
  public long verify() {
    return Beans.ask(
        () -> {
          if (!(engine.catalog().relation(id) instanceof View view)) {
            throw SqlState.UNDEFINED_TABLE.error("the view has been dropped");
          }
          return engine
              .shared(Warehouse.class)
              .execute("VERIFY " + Quoting.name(view.schema(), view.name()))
              .count();
        });
  }

  private KeptFigures kept() {
    return engine.catalog().relation(id) instanceof View view
        ? KeptFigures.of(view, engine)
        : new KeptFigures(0, 0, 0);
  }

  private ViewState state() {
    try (Reading reading = engine.maintainer().read()) {
      return engine.catalogOf(reading.snapshot()).relation(id) instanceof View view
          ? ViewState.of(view, engine, reading)
          : new ViewState("dropped", null);
    }
  }

  private ViewMetrics metrics() {
    return engine.maintainer().viewMetrics(id);
  }
}
