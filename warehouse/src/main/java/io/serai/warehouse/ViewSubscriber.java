package io.serai.warehouse;

import io.serai.core.error.Problem;

/** Follows a materialized view, on a thread that serves no other subscriber. */
public interface ViewSubscriber {
  void changed(ViewChange change);

  /**
   * Says why changes are held back: a row raises an error, or the view has failed. Once it is right
   * again, the next change covers all that has happened meanwhile.
   */
  void stalled(Problem problem);

  /** Says why no more changes will come. */
  void failed(Problem problem);
}
