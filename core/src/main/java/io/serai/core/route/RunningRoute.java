package io.serai.core.route;

/** A route, as monitoring sees it. Only {@link #pause} and {@link #resume} may wait. */
public interface RunningRoute {
  String id();

  /** Whether it is a route of the source or the sink that has this identity. */
  default boolean belongsTo(String identity) {
    String start = "serai_" + identity;
    return id().equals(start) || id().startsWith(start + "_") || id().startsWith(start + "-");
  }

  /** {@code running}, {@code paused} or {@code stopped}. */
  String state();

  /** The exchanges that have ended, failed ones included. */
  long exchanges();

  double exchangesPerSecond();

  long failures();

  int inFlight();

  void pause();

  void resume();
}
