package io.serai.storage;

import io.serai.core.error.SeraiException;
import io.serai.storage.folder.Folder;
import io.serai.storage.folder.WorkDirectory;
import java.io.IOException;

/** Whether a store is still the writer of its folder. A single node's always is, by its lock. */
final class Tenure {
  private final Folder folder;
  private final Runnable mandate;
  private final WorkDirectory work;
  private volatile boolean isForfeit;

  /** Claims the folder. The mandate throws unless this member may lead. */
  Tenure(Folder folder, Runnable mandate) throws IOException {
    this.folder = folder;
    this.mandate = mandate;
    this.work = folder.claim(this::checkMandate);
  }

  WorkDirectory work() {
    return work;
  }

  void confirm() {
    if (folder.isShared()) {
      if (isOver()) {
        throw WorkDirectory.deposed(folder.path());
      }
      checkMandate();
    }
  }

  /** A commit that is on disk and is not confirmed can be neither shown nor taken back. */
  void confirmCommit() {
    try {
      confirm();
    } catch (RuntimeException e) {
      isForfeit = true;
      throw e;
    }
  }

  boolean isOver() {
    return folder.isShared() && (isForfeit || !work.isCurrent());
  }

  private void checkMandate() {
    try {
      mandate.run();
    } catch (SeraiException e) {
      throw e;
    } catch (RuntimeException e) {
      throw WorkDirectory.deposed(folder.path()).causedBy(e);
    }
  }
}
