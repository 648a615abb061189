package io.serai.acceptance.postgres;

import com.google.common.util.concurrent.Uninterruptibles;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Commits script after script from a thread of its own. Closing it throws if one failed. */
final class Repeating implements AutoCloseable {
  private static final Duration PAUSE = Duration.ofMillis(4);

  private final CompletableFuture<Void> done;
  private volatile boolean stopped;

  Repeating(Connection connection, Supplier<String> scripts) {
    done =
        CompletableFuture.runAsync(
            () -> repeat(connection, scripts), task -> new Thread(task, "writer").start());
  }

  private void repeat(Connection connection, Supplier<String> scripts) {
    try (connection) {
      while (!stopped) {
        Mirroring.run(connection, scripts.get());
        Uninterruptibles.sleepUninterruptibly(PAUSE);
      }
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public void close() {
    stopped = true;
    done.join();
  }
}
