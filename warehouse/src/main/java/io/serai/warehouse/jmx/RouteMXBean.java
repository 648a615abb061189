package io.serai.warehouse.jmx;

import static io.serai.warehouse.Figure.Unit.PER_SECOND;
import static io.serai.warehouse.Figure.Unit.WORD;

/** {@code serai:type=Route}. */
@About("A Camel route of a source, a sink or the routes folder. Counts start with it.")
public interface RouteMXBean {
  @Published(key = "state", unit = WORD, about = "Whether it is running, paused or stopped")
  String getState();

  @Published(
      key = "exchanges",
      counter = true,
      about = "The exchanges that have ended, failed ones included")
  long getExchangeCount();

  @Published(key = "exchanges_per_second", unit = PER_SECOND, about = "The rate of its exchanges")
  double getExchangesPerSecond();

  @Published(key = "failures", counter = true, about = "The exchanges that have failed")
  long getFailureCount();

  @Published(key = "in_flight", about = "The exchanges that are under way")
  int getInFlightCount();

  @About("Stops a route of the routes folder until it is resumed or deployed again")
  void pause();

  @About("Lets a route of the routes folder go on")
  void resume();
}
