package io.serai.maintenance;

import io.serai.storage.Contents;

/** A view as a subscriber knows it. Subscribers whose views are equal share a log. */
public interface FollowedView {
  long id();

  /** Whether the view, which exists there, still has the columns that the subscriber was told. */
  boolean keepsItsColumnsIn(Contents contents);
}
