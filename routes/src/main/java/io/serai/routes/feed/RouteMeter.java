package io.serai.routes.feed;

import com.codahale.metrics.Meter;
import io.serai.core.error.SeraiException;
import io.serai.core.route.RunningRoute;
import io.serai.core.route.RunningRoutes;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Route;
import org.apache.camel.support.RoutePolicySupport;

/** Counts one route's exchanges, and shows it to monitoring from its start until its removal. */
public final class RouteMeter extends RoutePolicySupport implements RunningRoute {
  private final Path folder;
  private final CamelContext camel;
  private final String id;
  private final Meter exchanges = new Meter();
  private final AtomicLong failures = new AtomicLong();
  private volatile String state = "stopped";

  private RouteMeter(Path folder, CamelContext camel, String id) {
    this.folder = folder;
    this.camel = camel;
    this.id = id;
  }

  /** Gives one to each route that the context gains from now on. */
  public static void install(CamelContext camel, Path folder) {
    camel.addRoutePolicyFactory((context, id, definition) -> new RouteMeter(folder, context, id));
  }

  @Override
  public void onStart(Route route) {
    state = "running";
    RunningRoutes.add(folder, this);
  }

  @Override
  public void onSuspend(Route route) {
    state = "paused";
  }

  @Override
  public void onResume(Route route) {
    state = "running";
  }

  @Override
  public void onStop(Route route) {
    state = "stopped";
  }

  @Override
  public void onRemove(Route route) {
    RunningRoutes.remove(this);
  }

  @Override
  public void onExchangeDone(Route route, Exchange exchange) {
    exchanges.mark();
    if (exchange.isFailed()) {
      failures.incrementAndGet();
    }
  }

  @Override
  public String id() {
    return id;
  }

  @Override
  public String state() {
    return state;
  }

  @Override
  public long exchanges() {
    return exchanges.getCount();
  }

  @Override
  public double exchangesPerSecond() {
    return exchanges.getOneMinuteRate();
  }

  @Override
  public long failures() {
    return failures.get();
  }

  @Override
  public int inFlight() {
    return camel.getInflightRepository().size(id);
  }

  @Override
  public void pause() {
    try {
      camel.getRouteController().suspendRoute(id);
    } catch (Exception failure) {
      throw SeraiException.from(failure);
    }
  }

  @Override
  public void resume() {
    try {
      camel.getRouteController().resumeRoute(id);
    } catch (Exception failure) {
      throw SeraiException.from(failure);
    }
  }
}
