package io.serai.warehouse;

import io.serai.core.error.Problem;

/** Follows a materialized view, on a thread that serves no other subscriber. */
public interface ViewSubscriber {
  void changed(ViewChange change);

  /** Says why no more changes will come. */
  void failed(Problem problem);
}
