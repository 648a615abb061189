package io.serai.maintenance;

import io.serai.core.column.Batch;
import io.serai.core.error.Problem;
import org.jspecify.annotations.Nullable;

/**
 * Is told of every commit for one view, on a thread that holds a snapshot meanwhile. So it never
 * waits for a client.
 */
public interface ViewObserver {
  /** Lends a part of the view's net change since it was last {@link #reached}. */
  void changed(long timestamp, Batch rows);

  /** Lends a commit in which the view can be read, and up to which all changes have been given. */
  void reached(Reading reading);

  /**
   * Tells of a commit in which the view cannot be read.
   *
   * @param problem null if it is only behind
   */
  void missed(@Nullable Problem problem);

  /** Says why no more will come. */
  void failed(Problem problem);

  /** Asked after each commit, and several times a second. False ends the watch. */
  boolean isInterested();
}
