package io.serai.maintenance;

import io.serai.storage.Contents;

record NeverReplaced(long id) implements FollowedView {
  @Override
  public boolean keepsItsColumnsIn(Contents contents) {
    return true;
  }
}
