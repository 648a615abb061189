package io.serai.warehouse.jmx;

import io.serai.core.error.Problem;
import io.serai.maintenance.Maintainer;
import io.serai.maintenance.view.ViewMetrics;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

record ViewBean(Maintainer maintainer, long view) implements ViewMXBean {
  @Override
  public String getState() {
    return metrics().status().state().name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }

  @Override
  public @Nullable String getError() {
    Problem problem = metrics().status().problem();
    return problem == null ? null : problem.message();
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
  public void pause() {
    Beans.operate(() -> maintainer.pauseView(view));
  }

  @Override
  public void resume() {
    Beans.operate(() -> maintainer.resumeView(view));
  }

  private ViewMetrics metrics() {
    return maintainer.viewMetrics(view);
  }
}
