package io.serai.storage;

import io.serai.core.table.Edit;
import io.serai.core.table.Layout;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Staged edits in which a large reload of a table that never had a row goes straight to chunk
 * files. Its rows are then encoded once, and pass neither the log nor the commit thread.
 */
final class LoadingEdits implements StagedEdits {
  /** A smaller load costs less in the log than in files of its own. */
  private static final int SMALL_PART_OF_MEMORY = 8;

  private final SpillingEdits plain;
  private final long memoryLimit;
  private final LongPredicate isUnused;
  private final Function<Layout, StagedTable> stager;
  private final List<Placed> loads = new ArrayList<>();
  private @Nullable Reload reload;
  private long plainEdits;

  /** A finished load, which comes after so many plain edits. */
  private record Placed(long place, FirstLoad load) {}

  /**
   * Takes over the plain edits.
   *
   * @param isUnused tells of a table whether it has never had a row, as far as is known now
   */
  LoadingEdits(
      SpillingEdits plain,
      long memoryLimit,
      LongPredicate isUnused,
      Function<Layout, StagedTable> stager) {
    this.plain = plain;
    this.memoryLimit = memoryLimit;
    this.isUnused = isUnused;
    this.stager = stager;
  }

  @Override
  public void beginReload(long table, Layout layout) {
    if (reload == null && isUnused.test(table)) {
      reload = new Reload(table, layout);
    } else {
      add(new Edit.BeginReload(table));
    }
  }

  @Override
  public void add(Edit edit) {
    Reload open = reload;
    if (open == null || edit.table() != open.table) {
      addPlain(edit);
    } else if (edit instanceof Edit.Rows rows && rows.unchanged().isEmpty()) {
      open.add(rows);
    } else if (edit instanceof Edit.EndReload && open.load != null) {
      open.load.finish();
      loads.add(new Placed(plainEdits, open.load));
      reload = null;
    } else {
      makeReloadPlain();
      addPlain(edit);
    }
  }

  @Override
  public void replay(Consumer<Edit> consumer) {
    replay((edit, encoded) -> consumer.accept(edit), load -> false);
  }

  /**
   * See {@link SpillingEdits#replayWithBytes}.
   *
   * @param taker is offered each load in its place. One that it declines comes as edits.
   */
  void replay(BiConsumer<Edit, @Nullable ByteBuffer> consumer, Predicate<FirstLoad> taker) {
    makeReloadPlain();
    Deque<Placed> due = new ArrayDeque<>(loads);
    long[] place = {0};
    Runnable offerLoads =
        () -> {
          while (!due.isEmpty() && due.element().place == place[0]) {
            FirstLoad load = due.remove().load;
            if (!taker.test(load)) {
              load.replay(edit -> consumer.accept(edit, null));
              consumer.accept(new Edit.EndReload(load.table()), null);
            }
          }
        };
    offerLoads.run();
    plain.replayWithBytes(
        (edit, encoded) -> {
          consumer.accept(edit, encoded);
          place[0]++;
          offerLoads.run();
        });
  }

  @Override
  public long bytes() {
    return plain.bytes();
  }

  @Override
  public void close() {
    try (plain) {
      if (reload != null && reload.load != null) {
        reload.load.close();
      }
      reload = null;
      loads.forEach(placed -> placed.load.close());
      loads.clear();
    }
  }

  private void addPlain(Edit edit) {
    plain.add(edit);
    plainEdits++;
  }

  private void makeReloadPlain() {
    Reload open = reload;
    if (open == null) {
      return;
    }
    reload = null;
    try (FirstLoad load = open.load) {
      if (load == null) {
        addPlain(new Edit.BeginReload(open.table));
        open.held.forEach(this::addPlain);
      } else {
        load.replay(
            edit ->
                addPlain(
                    edit instanceof Edit.Rows lent
                        ? new Edit.Rows(open.table, lent.rows().copy())
                        : edit));
      }
    }
  }

  /** The one reload that may become a load. Its rows are held until they prove to be many. */
  private final class Reload {
    private final long table;
    private final Layout layout;
    private final List<Edit.Rows> held = new ArrayList<>();
    private long heldBytes;
    private @Nullable FirstLoad load;

    Reload(long table, Layout layout) {
      this.table = table;
      this.layout = layout;
    }

    void add(Edit.Rows rows) {
      held.add(rows);
      heldBytes += rows.rows().bytes();
      if (load == null && heldBytes > memoryLimit / SMALL_PART_OF_MEMORY) {
        load = new FirstLoad(table, stager.apply(layout), memoryLimit);
      }
      if (load != null) {
        held.forEach(load::add);
        held.clear();
      }
    }
  }
}
