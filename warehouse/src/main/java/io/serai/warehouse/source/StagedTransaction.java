package io.serai.warehouse.source;

import com.google.common.base.Suppliers;
import io.serai.catalog.Attribute;
import io.serai.catalog.MirroredTable;
import io.serai.catalog.TableChange;
import io.serai.catalog.repository.Entry;
import io.serai.catalog.repository.Ledger;
import io.serai.catalog.repository.Repository;
import io.serai.catalog.repository.SourceNote;
import io.serai.core.source.LoadAudit;
import io.serai.core.source.Rejection;
import io.serai.core.source.SourceTable;
import io.serai.core.source.SourceTransaction;
import io.serai.core.table.ChangeKind;
import io.serai.core.table.Edit;
import io.serai.core.value.Value;
import io.serai.maintenance.timeline.Changeset;
import io.serai.storage.StagedEdits;
import io.serai.warehouse.keep.Profiles;
import io.serai.warehouse.keep.UnkeptEdits;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Gathers one transaction of a source, in memory while it is small and then on disk. */
final class StagedTransaction implements SourceTransaction {
  private static final int REJECTIONS_IN_A_BATCH = 256;
  private static final int CHARACTERS_IN_A_BATCH = 1 << 20;

  private final Intake intake;
  private final StagedEdits edits;

  /** Null if the source is copied. */
  private final @Nullable UnkeptEdits unkept;

  private final Shapes shapes;
  private final Summary summary = new Summary();
  private final Books books;
  private final long source;
  private final List<Entry<Rejection>> rejected = new ArrayList<>();
  private final List<Long> withdrawn = new ArrayList<>();
  private final Map<Long, Long> loadedByTable = new HashMap<>();

  /** How many edits come before each end of a transaction that a vault must see. */
  private final LongArrayList ends = new LongArrayList();

  private final Supplier<Boolean> keepsHistory;
  private long editCount;
  private long rejectedCharacters;
  private boolean withdraws;
  private boolean ended;

  StagedTransaction(
      Intake intake,
      StagedEdits edits,
      @Nullable UnkeptEdits unkept,
      Shapes shapes,
      Books books,
      long source) {
    this.books = books;
    this.source = source;
    this.intake = intake;
    this.keepsHistory = Suppliers.memoize(intake::keepsHistory);
    this.edits = edits;
    this.unkept = unkept;
    this.shapes = shapes;
  }

  @Override
  public long define(SourceTable table, Map<Integer, Value> fill) {
    requireOpen();
    MirroredTable before = shapes.byLocalId().get(table.localId());
    shapes.define(table, fill).forEach(this::add);
    MirroredTable after = shapes.table(table.localId());
    summary.noteDefined(after.id());
    if (unkept != null && before != null) {
      for (Attribute column : after.columns()) {
        if (column.isStored() && before.numbered(column.number()) == null) {
          Value held = fill.getOrDefault(column.number(), Value.nullOf(column.type()));
          unkept.addColumn(after.id(), column.id(), held);
        }
      }
    }
    if (after.unreadable() != null) {
      summary.noteUnread(after.id());
      if (unkept != null) {
        unkept.lose(after.id());
      }
    } else if (before != null && storesAnew(before, after)) {
      summary.noteRetyped(after.id());
    }
    return after.id();
  }

  @Override
  public void drop(String localId) {
    requireOpen();
    summary.noteUnread(shapes.table(localId).id());
    shapes.drop(localId).forEach(this::add);
  }

  @Override
  public void report(String localId, ChangeKind kind, String detail) {
    requireOpen();
    shapes.report(localId, new TableChange.Report(kind, detail));
  }

  @Override
  public void statement(String sql) {
    shapes.setStatement(sql);
  }

  @Override
  public void endOfTransaction() {
    shapes.endTransaction();
    long lastEnd = ends.isEmpty() ? 0 : ends.getLong(ends.size() - 1);
    if (editCount > lastEnd && !summary.isReloading() && keepsHistory.get()) {
      ends.add(editCount);
    }
  }

  @Override
  public void add(Edit edit) {
    requireOpen();
    summary.note(edit);
    if (unkept == null && edit instanceof Edit.BeginReload && !keepsHistory.get()) {
      edits.beginReload(edit.table(), shapes.layout(edit.table()));
    } else if (unkept == null || edit instanceof Edit.Reshape) {
      record(edit);
    } else if (edit instanceof Edit.Rows rows) {
      unkept.rows(rows, shapes.columnIds(edit.table()));
    } else if (edit instanceof Edit.Truncate) {
      unkept.truncate(edit.table());
    } else {
      unkept.lose(edit.table());
    }
  }

  @Override
  public void belongsTo(long transaction) {
    requireUnkept().belongsTo(transaction);
  }

  @Override
  public void withhold(long table) {
    requireUnkept().lose(table);
    summary.noteWithheld(table);
  }

  @Override
  public void note(String name, @Nullable String value) {
    Ledger<SourceNote> notes = Repository.SOURCE_NOTE;
    record(
        value == null
            ? notes.remove(List.of(SourceNote.key(source, name)))
            : notes.put(List.of(new SourceNote(source, name, value))));
  }

  @Override
  public void reject(String localId, Rejection rejection) {
    rejected.add(books.entry(shapes.table(localId), rejection));
    rejectedCharacters += rejection.raw().length() + rejection.context().length();
    if (rejected.size() == REJECTIONS_IN_A_BATCH || rejectedCharacters >= CHARACTERS_IN_A_BATCH) {
      recordRejected();
    }
  }

  @Override
  public void withdraw(long rejection) {
    withdraws = true;
    withdrawn.add(rejection);
    if (withdrawn.size() == REJECTIONS_IN_A_BATCH) {
      recordRejected();
    }
  }

  @Override
  public void audit(String localId, LoadAudit load) {
    MirroredTable table = shapes.table(localId);
    record(Repository.LOAD_AUDIT.put(List.of(books.entry(table, load))));
    summary.noteAudited();
    loadedByTable.merge(table.id(), load.loaded(), Long::sum);
  }

  @Override
  public CompletableFuture<Void> commit(String position, Instant committedAt) {
    requireOpen();
    recordRejected();
    ended = true;
    CompletableFuture<Void> visible = intake.submit(this, shapes, summary, position, committedAt);
    return withdraws ? visible.thenRun(() -> loadedByTable.forEach(books::noteRecovered)) : visible;
  }

  @Override
  public void close() {
    if (!ended) {
      ended = true;
      discard();
    }
  }

  long bytes() {
    return edits.bytes() + (unkept == null ? 0 : unkept.bytes());
  }

  void writeTo(Changeset changes, Profiles profiles) {
    if (ends.isEmpty()) {
      changes.apply(edits);
    } else {
      writeInParts(changes);
    }
    if (unkept != null) {
      unkept.sendTo(profiles.counting(source, changes.unkept()));
    }
  }

  /** Frees the edits, once they have been written or never will be. */
  void discard() {
    try (edits) {
      if (unkept != null) {
        unkept.close();
      }
    }
  }

  private void writeInParts(Changeset changes) {
    AtomicLong written = new AtomicLong();
    edits.replay(
        edit -> {
          long place = written.getAndIncrement();
          if (Arrays.binarySearch(ends.elements(), 0, ends.size(), place) >= 0) {
            changes.endTransaction();
          }
          changes.apply(edit);
        });
  }

  private UnkeptEdits requireUnkept() {
    requireOpen();
    if (unkept == null) {
      throw new IllegalStateException("the source is copied");
    }
    return unkept;
  }

  private void recordRejected() {
    if (!rejected.isEmpty()) {
      record(Repository.REJECTED_ROW.put(rejected));
      rejected.clear();
      rejectedCharacters = 0;
    }
    if (!withdrawn.isEmpty()) {
      record(Repository.REJECTED_ROW.remove(withdrawn));
      withdrawn.clear();
    }
  }

  /** Unlike {@link #add}, it does not count the rows as the source's. */
  private void record(Edit edit) {
    requireOpen();
    edits.add(edit);
    editCount++;
  }

  private static boolean storesAnew(MirroredTable before, MirroredTable after) {
    List<Integer> stored = before.layout().columnIds();
    return after.columns().stream()
        .anyMatch(
            it ->
                it.isStored() && !stored.contains(it.id()) && before.numbered(it.number()) != null);
  }

  private void requireOpen() {
    if (ended) {
      throw new IllegalStateException("the transaction has ended");
    }
  }
}
