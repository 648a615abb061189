package io.serai.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.common.util.concurrent.Uninterruptibles;
import io.serai.maintenance.dataflow.Spread;
import io.serai.storage.SharedFolder;
import io.serai.warehouse.Warehouse;
import io.serai.warehouse.session.EmbeddedWarehouse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * A cluster's leader without the cluster. It deposes the one before, and can be frozen where that
 * is worst: just after it has checked that it still leads.
 */
public final class Leader implements AutoCloseable {
  private final CountDownLatch woken = new CountDownLatch(1);
  private final AtomicInteger checksLeft = new AtomicInteger();
  private volatile boolean isFrozen;
  private volatile @Nullable String place;
  private final SharedFolder folder;
  private final Warehouse warehouse;

  public Leader(Path path) {
    folder = SharedFolder.join(path);
    warehouse = EmbeddedWarehouse.open(folder.lead(this::check), Spread.LOCAL);
  }

  public Warehouse warehouse() {
    return warehouse;
  }

  public void run(String... statements) {
    for (String statement : statements) {
      warehouse.execute(statement);
    }
  }

  /** Each thread stops at its next check. */
  public void freeze() {
    isFrozen = true;
  }

  /** Freezes in the midst of the delivery that a change brings about. */
  public void freezeInDeliveryOf(String change) {
    assertThat(freezeAt("sink.Parcel", 1, change, "SYNC")).isTrue();
  }

  /**
   * Runs statements until the nth check under a class that has this text in its name.
   *
   * @return false, and not frozen, if they ended before that
   */
  public boolean freezeAt(String className, int nth, String... statements) {
    checksLeft.set(nth);
    place = className;
    CompletableFuture<Void> done =
        CompletableFuture.runAsync(() -> run(statements), work -> new Thread(work).start());
    await()
        .pollInterval(Duration.ofMillis(5))
        .atMost(Duration.ofMinutes(1))
        .until(() -> isFrozen || done.isDone());
    place = null;
    if (!isFrozen) {
      done.join();
    }
    return isFrozen;
  }

  public void wake() {
    woken.countDown();
  }

  @Override
  public void close() {
    wake();
    try (folder) {
      warehouse.close();
    }
  }

  private void check() {
    // In one JVM, the routes of a successor wait for its predecessor's beans.
    if (isUnder("jmx.Beans")) {
      return;
    }
    String wanted = place;
    if (wanted != null && isUnder(wanted) && checksLeft.decrementAndGet() == 0) {
      freeze();
    }
    if (isFrozen) {
      Uninterruptibles.awaitUninterruptibly(woken);
    }
  }

  private static boolean isUnder(String className) {
    return StackWalker.getInstance()
        .walk(frames -> frames.anyMatch(frame -> frame.getClassName().contains(className)));
  }
}
