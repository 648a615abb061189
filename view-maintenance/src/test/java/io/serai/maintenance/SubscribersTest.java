package io.serai.maintenance;

import static io.serai.maintenance.Plans.scan;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.serai.core.column.Batch;
import io.serai.core.error.Problem;
import io.serai.core.table.Edit;
import io.serai.core.table.Layout;
import io.serai.core.type.Type;
import io.serai.maintenance.history.ChangeLog;
import io.serai.maintenance.history.ChangeReader;
import io.serai.maintenance.state.StateStore;
import io.serai.maintenance.view.ViewStatus;
import io.serai.storage.FolderStore;
import io.serai.storage.Store;
import io.serai.storage.TableVersion;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SubscribersTest {
  private static final long TABLE = 1;
  private static final long VIEW = 2;
  private static final List<Type> TYPES = List.of(Type.INTEGER, Type.INTEGER);

  private Store store;
  private Maintainer maintainer;

  @BeforeEach
  void open(@TempDir Path folder) {
    store = FolderStore.open(folder);
    maintainer = new Maintainer(store, StateStore.shared());
    maintainer.submit(changes -> changes.createTable(TABLE, Layout.bag(TYPES))).join();
    maintainer.submit(changes -> changes.addView(VIEW, scan(TABLE, TYPES))).join();
    await().until(() -> maintainer.viewMetrics(VIEW).status().state() == ViewStatus.State.CURRENT);
  }

  @AfterEach
  void close() {
    maintainer.close();
    store.close();
  }

  @Test
  void aBlockedListenerPinsNoSnapshotAndThenGetsOneChange() throws InterruptedException {
    BlockingQueue<Bag> heard = new LinkedBlockingQueue<>();
    Semaphore mayReturn = new Semaphore(0);
    write("1|1");
    maintainer.subscribe(
        new NeverReplaced(VIEW),
        true,
        new ViewListener() {
          @Override
          public void changed(long timestamp, Batch changes) {
            Bag bag = new Bag();
            bag.accept(changes);
            heard.add(bag);
            mayReturn.acquireUninterruptibly();
          }

          @Override
          public void stalled(Problem problem) {
            throw problem.toException();
          }

          @Override
          public void failed(Problem problem) {
            heard.add(new Bag());
          }
        });
    assertThat(heard.take()).isEqualTo(Bag.of("1|1"));
    WeakReference<TableVersion> first = currentVersion();
    write("2|2");
    WeakReference<TableVersion> second = currentVersion();
    write("3|3");

    await()
        .until(
            () -> {
              System.gc();
              return first.get() == null && second.get() == null;
            });
    mayReturn.release(2);
    assertThat(heard.take()).isEqualTo(Bag.of("2|2", "3|3"));
  }

  @Test
  void theLogKeepsSoManyBytesAndSaysWhenAReaderNeedsMore() {
    ChangeLog log = new ChangeLog(VIEW, new ChangeLog.Retention(Duration.ofHours(1), 500));
    write("0|0");
    long start = record(log);
    try (ChangeReader stuck = log.newReader("v", Long.MAX_VALUE);
        ChangeReader recent = log.newReader("v", Long.MAX_VALUE);
        ChangeReader late = log.newReader("v", Long.MAX_VALUE)) {
      stuck.resume(start, start, () -> {});
      List<Long> timestamps = new ArrayList<>();
      for (int i = 1; i <= 30; i++) {
        long timestamp = write(i + "|0");
        log.changed(timestamp, Bag.of(i + "|0").toBatch(TYPES));
        timestamps.add(record(log));
      }
      long now = timestamps.get(29);

      recent.resume(now, timestamps.get(26), () -> {});
      assertThat(recent.poll().timestamp()).isEqualTo(timestamps.get(27));
      assertThatThrownBy(stuck::poll).hasMessageContaining("after timestamp " + start);
      assertThatThrownBy(() -> late.resume(now, timestamps.get(3), () -> {}))
          .hasMessageContaining("no longer kept");
    }
  }

  @Test
  void aLogEndsOnceItHasHadNoReaderForItsTime() {
    ChangeLog log = new ChangeLog(VIEW, new ChangeLog.Retention(Duration.ZERO, 500));
    ChangeReader reader = log.newReader("v", 0);
    assertThat(log.isInterested()).isTrue();
    reader.close();

    await().until(() -> !log.isInterested());
    assertThat(log.newReader("v", 0)).isNull();
  }

  private long record(ChangeLog log) {
    try (Reading reading = maintainer.read()) {
      log.reached(reading);
      assertThat(log.isInterested()).isTrue();
      return reading.timestamp();
    }
  }

  private WeakReference<TableVersion> currentVersion() {
    try (Reading reading = maintainer.read()) {
      return new WeakReference<>(reading.snapshot().table(VIEW));
    }
  }

  private long write(String row) {
    Batch rows = Bag.of(row).toBatch(TYPES);
    return maintainer.submit(changes -> changes.apply(new Edit.Rows(TABLE, rows))).join();
  }
}
