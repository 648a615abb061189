package io.serai.maintenance.kept;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.MoreCollectors;
import io.serai.core.error.Problem;
import io.serai.core.error.SeraiException;
import io.serai.core.value.Value;
import io.serai.maintenance.dataflow.Dataflow;
import io.serai.maintenance.dataflow.Feed;
import io.serai.maintenance.dataflow.Limit;
import io.serai.maintenance.view.ViewStatus;
import io.serai.sql.plan.KeptTable;
import io.serai.sql.plan.PlanNode;
import io.serai.storage.Contents;
import io.serai.storage.Snapshot;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongFunction;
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
  private final LongFunction<@Nullable AuxiliaryView> others;
  private final Consumer<String> onRefill;

  /** Null while it is not filled. */
  private @Nullable AuxiliaryUpkeep upkeep;

  AuxiliaryView(
      KeptTable table,
      Surroundings around,
      Shelf shelf,
      LongFunction<@Nullable AuxiliaryView> others,
      Consumer<String> onRefill) {
    this.table = table;
    this.base = baseOf(table);
    this.around = around;
    this.shelf = shelf;
    this.errands = new Errands(around, shelf);
    this.others = others;
    this.onRefill = onRefill;
    if (shelf.provide(table)) {
      resume();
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
    AuxiliaryUpkeep running = upkeep;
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
      shelf.empty(table);
      resume();
    }
  }

  void lose(String reason) {
    shelf.setExact(table.id(), false);
    if (upkeep != null) {
      close();
      onRefill.accept(reason);
    }
  }

  /** Writes what the open commit has changed. */
  void flush() {
    if (waitsForParent()) {
      lose("so is the table that its foreign key refers to");
      errands.cancel();
    }
    AuxiliaryUpkeep running = upkeep;
    if (running != null) {
      guard(() -> running.flush(Feed.changes(shelf.previous(), shelf.commit())));
    }
    shelf.setExact(table.id(), upkeep != null);
  }

  ViewStatus status() {
    return upkeep == null
        ? new ViewStatus(ViewStatus.State.WAITING, 0, errands.problem())
        : new ViewStatus(ViewStatus.State.CURRENT, 0, null);
  }

  /** Starts to fill it from another auxiliary view as of the last commit, if that is enough. */
  boolean fillFrom(KeptTable donor, Map<Integer, Value> newColumns) {
    PlanNode input = Donor.inputFrom(donor, table, newColumns);
    if (input == null) {
      return false;
    }
    Snapshot last = shelf.previous().retain();
    Journal.Hold hold = around.journal().hold(table.unkept(), last.timestamp());
    errands.start(
        errand -> {
          try (last;
              hold) {
            derive(errand, input, last);
          }
        },
        isSourceAtFault -> {});
    return true;
  }

  boolean isFilled() {
    return upkeep != null;
  }

  /** Called once a commit is visible. */
  void startFill() {
    if (upkeep == null && errands.mayStart() && !waitsForParent()) {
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

  private boolean waitsForParent() {
    KeptTable.Reduction reduction = table.reduction();
    return reduction != null && !requireNonNull(others.apply(reduction.parent().id())).isFilled();
  }

  private void resume() {
    guard(
        () -> {
          upkeep = newUpkeep(shelf.commit(), false);
          upkeep.sendTo(shelf::write);
        });
  }

  private AuxiliaryUpkeep newUpkeep(Contents stored, boolean isToFill) {
    return table.reduction() == null
        ? Upkeep.withInput(table, isToFill ? null : stored, around.state())
        : new ReducedUpkeep(table, stored, isToFill, around.state());
  }

  /** Runs on the errand's thread. */
  private void fill(Errand errand) {
    Inquiry inquiry = errand.inquire(table.unkept(), around.latestTimestamp());
    inquiry.openAll();
    try (Snapshot now = around.store().snapshot()) {
      AuxiliaryUpkeep fresh = newUpkeep(now, true);
      Consumer<Writer> rows =
          writer -> {
            fresh.sendTo(writer);
            inquiry.feedAt(now).read(base, fresh.input().selection(), fresh::add);
            inquiry.hangUp();
            fresh.flush(Feed.changes(now, now));
          };
      handOver(errand, fresh, now, () -> errand.replaceRows(table, rows));
    }
  }

  /** Runs on the errand's thread. */
  private void derive(Errand errand, PlanNode input, Snapshot last) {
    try (Upkeep once = Upkeep.afterInput(table, null, around.state())) {
      errand.replaceRows(
          table,
          writer -> {
            once.sendTo(writer);
            Limit limit = (nanos, rows) -> errand.checkCancelled();
            Dataflow.runOnce(input, Feed.allRows(last), once::addWhole, limit, around.state());
            once.flush();
          });
    }
    try (Snapshot written = around.store().snapshot()) {
      handOver(errand, newUpkeep(written, false), last, () -> {});
    }
  }

  private void handOver(Errand errand, AuxiliaryUpkeep fresh, Snapshot at, Runnable filling) {
    try {
      filling.run();
      errand.onCommitThread(() -> catchUp(fresh, at));
    } catch (RuntimeException | Error failure) {
      fresh.close();
      throw failure;
    }
  }

  /** Brings it up to the last commit. The open one's changes then reach it as they do any other. */
  private void catchUp(AuxiliaryUpkeep filled, Snapshot from) {
    List<Integer> columns = filled.input().selection().columnIds();
    Snapshot to = shelf.previous();
    filled.sendTo(shelf::write);
    guard(
        () -> {
          around
              .journal()
              .between(base, from.timestamp(), to.timestamp(), columns)
              .forEach(change -> filled.add(change.select(columns)));
          filled.flush(Feed.changes(from, to));
          errands.succeeded();
          upkeep = filled;
        });
    if (upkeep == null) {
      filled.close();
    }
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
