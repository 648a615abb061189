package io.serai.maintenance;

import io.serai.core.column.Batch;
import io.serai.core.error.Problem;

/** Follows a view, on a thread that serves no other listener. */
public interface ViewListener {
  /** Takes the view's whole net change since the last call. The batch is lent, and not empty. */
  void changed(long timestamp, Batch changes);

  /**
   * Says why changes are held back: a row raises an error, or the view has failed. Once it is right
   * again, the next change covers all that has happened meanwhile.
   */
  void stalled(Problem problem);

  /** Says why no more changes will come. */
  void failed(Problem problem);
}
