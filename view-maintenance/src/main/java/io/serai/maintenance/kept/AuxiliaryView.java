package io.serai.maintenance.kept;

import com.google.common.collect.MoreCollectors;
import io.serai.core.column.Batch;
import io.serai.core.error.Problem;
import io.serai.core.error.SeraiException;
import io.serai.maintenance.view.ViewStatus;
import io.serai.sql.plan.KeptTable;
import io.serai.storage.Snapshot;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A kept table that follows one unkept table from its changes alone, in the commit that brings
 * them. The source is read only to fill it. It serves the commit thread.
 */
final class AuxiliaryView {
  private final KeptTable table;
  private final long base;
  private final Surroundings around;
  private final Shelf shelf;
  private final Errands errands;
  private final Consumer<String> onRefill;

  /** Null while it is not filled. */
  private @Nullable Upkeep upkeep;

  AuxiliaryView(KeptTable table, Surroundings around, Shelf shelf, Consumer<String> onRefill) {
    this.table = table;
    this.base = baseOf(table);
    this.around = around;
    this.shelf = shelf;
    this.errands = new Errands(around, shelf);
    this.onRefill = onRefill;
    if (shelf.provide(table)) {
      guard(() -> takeUp(Upkeep.withInput(table, shelf.commit(), around.state())));
    }
  }

  static long baseOf(KeptTable table) {
    return table.unkept().stream().collect(MoreCollectors.onlyElement());
  }

  KeptTable table() {
    return table;
  }

  long base() {
    return base;
  }

  long queries() {
    return errands.queries();
  }

  void apply(Change change) {
    Upkeep running = upkeep;
    if (running == null) {
      return;
    }
    List<Integer> columns = running.input().selection().columnIds();
    if (change.has(columns)) {
      guard(() -> running.add(change.select(columns)));
    } else {
      lose("a change came without one of its columns");
    }
  }

  void truncate() {
    if (upkeep != null) {
      close();
      shelf.empty(table.id());
      guard(() -> takeUp(Upkeep.withInput(table, null, around.state())));
    }
  }

  void lose(String reason) {
    shelf.setExact(table.id(), false);
    if (upkeep != null) {
      close();
      onRefill.accept(reason);
    }
  }

  /**
   * Writes what the open commit has changed. Row errors are not stored, so it is inexact with any.
   */
  void flush() {
    if (upkeep != null) {
      guard(upkeep::flush);
    }
    shelf.setExact(table.id(), upkeep != null && upkeep.rowError() == null);
  }

  ViewStatus status() {
    return upkeep == null
        ? new ViewStatus(ViewStatus.State.WAITING, 0, errands.problem())
        : new ViewStatus(ViewStatus.State.CURRENT, 0, upkeep.rowError());
  }

  /** Called once a commit is visible. */
  void startFill() {
    if (upkeep == null && errands.mayStart()) {
      errands.start(this::fill, isSourceAtFault -> {});
    }
  }

  void close() {
    errands.cancel();
    if (upkeep != null) {
      upkeep.close();
      upkeep = null;
    }
  }

  /** Runs on the errand's thread. */
  private void fill(Errand errand) {
    Inquiry inquiry = errand.inquire(table.unkept(), around.latestTimestamp());
    inquiry.openAll();
    Upkeep fresh = Upkeep.withInput(table, null, around.state());
    try (Snapshot now = around.store().snapshot()) {
      errand.replaceRows(
          table.id(),
          sink -> {
            fresh.sendTo(sink);
            inquiry.feedAt(now).read(base, fresh.input().selection(), fresh::add);
            inquiry.hangUp();
            fresh.flush();
          });
      errand.onCommitThread(() -> catchUp(fresh, now.timestamp()));
    } catch (RuntimeException | Error failure) {
      fresh.close();
      throw failure;
    }
  }

  private void catchUp(Upkeep filled, long from) {
    List<Integer> columns = filled.input().selection().columnIds();
    filled.sendTo(this::write);
    guard(
        () -> {
          for (Change change : around.journal().between(base, from, Long.MAX_VALUE, columns)) {
            filled.add(change.select(columns));
          }
          errands.succeeded();
          upkeep = filled;
        });
    if (upkeep == null) {
      filled.close();
    }
  }

  private void takeUp(Upkeep running) {
    running.sendTo(this::write);
    upkeep = running;
  }

  private void write(Batch changes) {
    shelf.write(table.id(), changes);
  }

  /** What goes wrong here must not stop the commit. A store that has failed stops it anyway. */
  private void guard(Runnable work) {
    long start = System.nanoTime();
    try {
      work.run();
    } catch (RuntimeException | VirtualMachineError | LinkageError failure) {
      Problem cause = SeraiException.from(failure).problem();
      lose(cause.message());
      errands.failed(cause, System.nanoTime() - start);
    }
  }
}
