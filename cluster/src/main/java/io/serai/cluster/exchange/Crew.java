package io.serai.cluster.exchange;

import java.util.UUID;

/** The members over which a lane is spread, numbered from the leader on. */
public interface Crew {
  int size();

  /** Whether a new lane would have the same members. */
  boolean isCurrent();

  /**
   * Starts the job of a lane, and returns the leader's end of it. The job and the pipe end
   * together.
   */
  Pipe start(UUID lane, int stages);

  /** Hears how much state a member holds, for all its lanes. */
  void holds(int member, long bytes);
}
