package io.serai.warehouse.jmx;

import io.serai.catalog.Catalog;
import io.serai.catalog.Sink;
import io.serai.catalog.Source;
import io.serai.core.route.RunningRoute;

record RouteBean(RunningRoute route, String kind, String owner) implements RouteMXBean {
  private static final String FOLDER = "folder";

  static RouteBean of(RunningRoute route, Catalog catalog) {
    for (Source source : catalog.sources()) {
      if (route.belongsTo(source.identity())) {
        return new RouteBean(route, "source", source.name());
      }
    }
    for (Sink sink : catalog.sinks().all()) {
      if (route.belongsTo(sink.identity())) {
        return new RouteBean(route, "sink", sink.name());
      }
    }
    return new RouteBean(route, FOLDER, "routes");
  }

  @Override
  public String getState() {
    return route.state();
  }

  @Override
  public long getExchangeCount() {
    return route.exchanges();
  }

  @Override
  public double getExchangesPerSecond() {
    return route.exchangesPerSecond();
  }

  @Override
  public long getFailureCount() {
    return route.failures();
  }

  @Override
  public int getInFlightCount() {
    return route.inFlight();
  }

  @Override
  public void pause() {
    operate(route::pause);
  }

  @Override
  public void resume() {
    operate(route::resume);
  }

  private void operate(Runnable operation) {
    if (!kind.equals(FOLDER)) {
      throw new IllegalStateException(
          "this route belongs to %s \"%s\": pause or resume that instead".formatted(kind, owner));
    }
    Beans.operate(operation);
  }
}
