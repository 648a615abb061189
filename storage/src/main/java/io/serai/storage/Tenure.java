package io.serai.storage;

import io.serai.core.error.SeraiException;
import io.serai.storage.folder.Folder;
import io.serai.storage.folder.WorkDirectory;
import java.io.IOException;

/** Whether a store is still the writer of its folder. A single node's always is, by its lock. */
final class Tenure {
  private final Folder folder;
  private final Backing mandate;
  private final WorkDirectory work;
  private volatile boolean isForfeit;

  /** Claims the folder. */
  Tenure(Folder folder, Backing mandate) throws IOException {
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

  /** A leader that is cut off takes seconds to notice, and must do nothing meanwhile. */
  void awaitMajority() {
    while (folder.isShared() && !mandate.isRenewed()) {
      confirmCommit();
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
      mandate.confirm();
    } catch (SeraiException e) {
      throw e;
    } catch (RuntimeException e) {
      throw WorkDirectory.deposed(folder.path()).causedBy(e);
    }
  }
}
