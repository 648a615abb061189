package io.serai.warehouse.jmx;

import static io.serai.warehouse.Figure.Unit.MILLISECONDS;
import static io.serai.warehouse.Figure.Unit.TEXT;
import static io.serai.warehouse.Figure.Unit.WORD;

import org.jspecify.annotations.Nullable;

/** {@code serai:type=Sink}. */
@About("A sink.")
public interface SinkMXBean {
  @Published(key = "type", unit = WORD, about = "The type in CREATE SINK")
  String getType();

  @Published(key = "state", unit = WORD, about = "The state in SHOW SINKS")
  String getState();

  @Published(key = "error", unit = TEXT, about = "Why it does not deliver")
  @Nullable String getError();

  @Published(
      key = "lag_ms",
      unit = MILLISECONDS,
      about = "For how long the target has not been known to equal the view")
  long getLagMillis();

  @Published(key = "delivery", about = "The number of the last delivery that the target has taken")
  long getDelivery();

  @About("As ALTER SINK … PAUSE")
  void pause();

  @About("As ALTER SINK … RESUME")
  void resume();
}
