package io.serai.storage;

import static io.serai.storage.Stores.NAMES;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.serai.core.column.Batch;
import io.serai.core.column.Words;
import io.serai.core.error.SeraiException;
import io.serai.core.table.Edit;
import io.serai.core.table.Layout;
import io.serai.core.thread.Threads;
import io.serai.core.type.Type;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The process that {@link CrashTest} starts. It prints each commit's timestamp once it is durable.
 */
final class ChildWriter {
  static final int HUGE_ROWS = 300_000;
  static final int STAGING_PERIOD = 5;

  /** The distance from a table's id to that of its frozen copy. */
  static final long FROZEN = 10;

  /** The table that some commits replace by a staged one. */
  static final long STAGED = 3;

  /** The table that goes through the steps of a first load, one with each commit. */
  static final long LOADED = 4;

  private static final int LOAD_STEPS = 4;

  private ChildWriter() {}

  public static void main(String[] arguments) {
    Path folder = Path.of(arguments[1]);
    try {
      switch (arguments[0]) {
        case "tiny" -> commitForever(folder, Stores.TINY);
        case "default" -> commitForever(folder, Limits.DEFAULT);
        default -> commitMoreThanMemory(folder);
      }
    } catch (SeraiException e) {
      System.out.println("error " + e.state() + " " + e.getMessage());
    }
  }

  /** The rows of the commit with a timestamp, which go to a table with a key and to a bag. */
  static List<String> rows(long timestamp) {
    Random random = new Random(timestamp);
    List<String> rows = new ArrayList<>();
    for (int left = random.nextInt(random.nextBoolean() ? 3 : 80); left >= 0; left--) {
      int id = random.nextInt(300);
      rows.add((random.nextInt(3) == 0 ? "-1 " : "+1 ") + id + "|value number " + timestamp % 2);
    }
    return rows;
  }

  /** Before their rows, some commits freeze each table, and replace its second column. */
  static boolean reshapes(long timestamp) {
    return timestamp % 7 == 0;
  }

  static Edit.Reshape reshape(long table, Layout old, long timestamp) {
    int id = (int) timestamp;
    return new Edit.Reshape(
        table,
        new Layout(List.of(1, id), old.types(), old.key()),
        Map.of(id, Rows.value(Type.TEXT, "value number " + timestamp % 2)));
  }

  private static void commitForever(Path folder, Limits limits) {
    try (FolderStore store = FolderStore.open(folder, limits)) {
      if (limits.equals(Stores.TINY)) {
        Threads.named("scrubs").newThread(() -> scrubForever(store)).start();
      }
      StagedEdits load = null;
      for (long timestamp = store.snapshot().timestamp() + 1; ; timestamp++) {
        Commit commit = store.begin();
        if (timestamp == 1) {
          commit.createTable(1, NAMES);
          commit.createTable(2, CrashTest.BAG);
        }
        edit(commit, 1, timestamp);
        commit.putFact("position", "" + timestamp);
        edit(commit, 2, timestamp);
        if (timestamp % STAGING_PERIOD == 0) {
          replaceStaged(store, commit, timestamp);
        }
        load = takeLoadStep(store, commit, (int) timestamp, load);
        commit.finish(timestamp).close();
        System.out.println(timestamp);
      }
    }
  }

  private static void edit(Commit commit, long table, long timestamp) {
    if (reshapes(timestamp)) {
      if (commit.table(table + FROZEN) != null) {
        commit.dropTable(table + FROZEN);
      }
      Layout old = commit.table(table).layout();
      commit.apply(new Edit.Freeze(table, table + FROZEN, old.columnIds()));
      commit.apply(reshape(table, old, timestamp));
    }
    commit.apply(Rows.edit(table, NAMES, rows(timestamp)));
  }

  static List<String> stagedRows(long timestamp) {
    return Stores.names(1, (int) timestamp, (int) timestamp + 100);
  }

  private static void replaceStaged(Store store, Commit commit, long timestamp) {
    if (commit.table(STAGED) != null) {
      commit.dropTable(STAGED);
    }
    try (StagedTable staged = store.stageTable(NAMES)) {
      staged.apply(Rows.edit(STAGED, NAMES, stagedRows(timestamp)));
      staged.finish();
      commit.createTable(STAGED, staged);
    }
  }

  static List<String> loadedRows(long timestamp) {
    int first = (int) (timestamp - 1) / LOAD_STEPS;
    return switch ((int) (timestamp - 1) % LOAD_STEPS) {
      case 0, 1 -> List.of();
      case 2 -> Stores.names(1, first, first + 200);
      default -> Stores.names(1, first + 150, first + 200);
    };
  }

  /** Takes and gives the load that is under way, which a kill loses. */
  private static @Nullable StagedEdits takeLoadStep(
      Store store, Commit commit, int timestamp, @Nullable StagedEdits begun) {
    int first = (timestamp - 1) / LOAD_STEPS;
    switch ((timestamp - 1) % LOAD_STEPS) {
      case 0 -> {
        if (commit.table(LOADED) != null) {
          commit.dropTable(LOADED);
        }
        commit.createTable(LOADED, NAMES);
      }
      case 1 -> {
        return beginLoad(store, first);
      }
      case 2 -> {
        try (StagedEdits load = begun == null ? beginLoad(store, first) : begun) {
          load.add(Rows.edit(LOADED, NAMES, Stores.names(1, first + 100, first + 200)));
          load.add(new Edit.EndReload(LOADED));
          commit.apply(load);
        }
      }
      default -> commit.apply(Rows.edit(LOADED, NAMES, Stores.names(-1, first, first + 150)));
    }
    return null;
  }

  private static StagedEdits beginLoad(Store store, int first) {
    StagedEdits load = store.stage();
    load.beginReload(LOADED, NAMES);
    load.add(Rows.edit(LOADED, NAMES, Stores.names(1, first, first + 100)));
    return load;
  }

  private static void scrubForever(FolderStore store) {
    while (true) {
      store.scrub();
      LockSupport.parkNanos(20_000_000);
    }
  }

  private static void commitMoreThanMemory(Path folder) {
    try (FolderStore store = FolderStore.open(folder);
        StagedEdits staged = store.stage()) {
      byte[] body = "0123456789".repeat(60).getBytes(UTF_8);
      for (int id = 0; id < HUGE_ROWS; ) {
        Batch batch = Batch.of(NAMES.types());
        for (; id < HUGE_ROWS && !batch.isFull(); id++) {
          batch.column(0).append(id);
          batch.column(1).append(Words.of(body, 0, 500 + id % 100, batch.column(1).heap()));
          batch.endRow(1);
        }
        staged.add(new Edit.Rows(1, batch));
      }
      Commit commit = store.begin();
      commit.createTable(1, NAMES);
      commit.apply(staged);
      System.out.println(commit.finish(1).table(1).rowCount());
    }
  }
}
