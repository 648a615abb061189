package io.serai.core.route;

/** A route, as monitoring sees it. Only {@link #pause} and {@link #resume} may wait. */
public interface RunningRoute {
  /** That of a source or a sink begins with {@code serai_} and the owner's identity. */
  String id();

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
