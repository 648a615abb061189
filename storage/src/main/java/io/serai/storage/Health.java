package io.serai.storage;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.storage.folder.Disk;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Whether a store still takes writes. The first failure stops it for good: a half-applied commit
 * cannot be undone, and a sync that failed once may succeed later without having written anything.
 */
final class Health {
  private static final Logger LOG = LoggerFactory.getLogger(Health.class);

  private final Path folder;
  private volatile @Nullable SeraiException stopped;

  /** Work that must not be left half done. */
  interface Step {
    void run() throws IOException;
  }

  Health(Path folder) {
    this.folder = folder;
  }

  boolean isStopped() {
    return stopped != null;
  }

  /** Throws the reason, if the store has stopped. */
  void check() {
    SeraiException reason = stopped;
    if (reason != null) {
      throw reason;
    }
  }

  /** Runs a step, unless the store has stopped, and stops the store if the step fails. */
  void guard(Step step) {
    attempt(step);
    check();
  }

  /** As {@link #guard}, for the background, where a failure is only kept for {@link #check}. */
  void attempt(Step step) {
    try {
      if (!isStopped()) {
        step.run();
      }
    } catch (IOException | RuntimeException | Error e) {
      stop(e);
    }
  }

  synchronized void close() {
    if (stopped == null) {
      stopped = closed();
    }
  }

  SeraiException closed() {
    return SqlState.ADMIN_SHUTDOWN
        .error("the warehouse in " + folder + " is closed")
        .hint("Open it again.");
  }

  private synchronized void stop(Throwable cause) {
    if (stopped == null) {
      SeraiException error =
          cause instanceof IOException io
              ? Disk.failure("write to " + folder, io)
              : SeraiException.from(cause);
      stopped =
          error.detail("The warehouse takes no more writes. Every finished commit is on disk.");
      LOG.error("the warehouse in {} has stopped: {}", folder, error.getMessage(), cause);
    }
  }
}
