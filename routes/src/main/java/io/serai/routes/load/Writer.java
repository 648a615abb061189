package io.serai.routes.load;

import static java.util.Objects.requireNonNull;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.source.Declaration;
import io.serai.core.source.Drift;
import io.serai.core.source.Rejection;
import io.serai.core.source.RowChecks;
import io.serai.core.source.SourceContext;
import io.serai.core.source.SourceTable;
import io.serai.core.source.SourceTable.Attribute;
import io.serai.core.source.SourceTransaction;
import io.serai.core.table.Edit;
import io.serai.core.table.Layout;
import io.serai.routes.drift.HeaderWatch;
import io.serai.routes.drift.Naming;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Gathers records into batches by a plan, checks them, and sends on each whole or rejects it whole.
 * Until it is {@linkplain #open opened} it only rehearses, to learn the {@link Parents}.
 */
final class Writer {
  private final SourceContext context;
  private final Job job;
  private final Plan plan;
  private final Settings.Mode mode;
  private final @Nullable String replacedFile;
  private final PendingRecords records = new PendingRecords();
  private final Map<String, PendingRows> byPart = new LinkedHashMap<>();
  private final PendingRows main;
  private final PendingRows[] tables;
  private final Stamps noStamps;
  private final @Nullable RowChecks checks;
  private final @Nullable Versions versions;
  private final @Nullable Parents parents;
  private final boolean mayFailLater;
  private final HeaderWatch headers;
  private final boolean isLate;
  private final Foresight foresight;
  private final List<DeleteNotes.Delete> deletes = new ArrayList<>();

  private @Nullable SourceTransaction transaction;
  private List<Outlet> outlets = List.of();
  private @Nullable Parents rehearsed;
  private @Nullable RuntimeException failure;

  private @Nullable Item item;
  private String readerContext = "";
  private Removal removal = Removal.NONE;
  private boolean holdsRemoval;
  private long loaded;
  private long rejected;

  Writer(SourceContext context, Job job, Plan plan, Foresight foresight) {
    this(context, job, plan, null, job.cause() == Job.Cause.RETRY, foresight);
  }

  /**
   * The file, if one is named, takes the place of its earlier version. Records that are late yield
   * to the rows that arrived after them.
   */
  Writer(
      SourceContext context, Job job, Plan plan, @Nullable String deliveredAgain, boolean isLate) {
    this(context, job, plan, deliveredAgain, isLate, Foresight.NONE);
  }

  private Writer(
      SourceContext context,
      Job job,
      Plan plan,
      @Nullable String deliveredAgain,
      boolean isLate,
      Foresight foresight) {
    this.foresight = foresight;
    this.isLate = isLate;
    this.context = context;
    this.job = job;
    this.plan = plan;
    SourceTable table = plan.main().table();
    this.mode = job.settings().modeOf(table);
    boolean accumulates = job.settings().redelivery() == Settings.Redelivery.UPSERT;
    this.replacedFile = accumulates || job.replaces() ? null : deliveredAgain;
    plan.parts()
        .forEach((name, part) -> byPart.put(name, new PendingRows(part, job.settings(), records)));
    this.main = requireNonNull(byPart.get(Plan.MAIN));
    this.tables = byPart.values().toArray(PendingRows[]::new);
    this.noStamps = new Stamps(table.layout());
    this.checks = checksOf(context, table);
    boolean keyed = !table.key().isEmpty();
    boolean refusesKeys =
        keyed && (mode != Settings.Mode.UPSERT || isLate || foresight.keepsCells());
    this.parents =
        keyed && mode == Settings.Mode.UPSERT && tables.length > 1 ? new Parents() : null;
    this.versions =
        refusesKeys || parents != null
            ? new Versions(context, job, plan.main(), replacedFile)
            : null;
    this.mayFailLater = checks != null || refusesKeys || foresight.equalRows() != null;
    this.headers =
        new HeaderWatch(
            context,
            requireNonNull(job.main().stored()),
            table,
            List.copyOf(plan.main().readings().keySet()));
  }

  /** Defines the tables, and makes way for the rows. */
  void open(SourceTransaction into, @Nullable Parents known) {
    transaction = into;
    rehearsed = known;
    job.dropped().forEach(into::drop);
    outlets = plan.parts().values().stream().map(part -> new Outlet(into, job, part)).toList();
    for (int i = 0; i < tables.length; i++) {
      Plan.Part part = tables[i].part();
      StoredRows stored = new StoredRows(context, part, job.settings().zone());
      if (i == 0 && foresight.equalRows() != null) {
        stored.scan(foresight.equalRows()::learn);
      }
      outlets.get(i).open(stored, going(part, i > 0), mode != Settings.Mode.UPSERT);
    }
  }

  /** Null unless child rows must follow upserts. */
  @Nullable Parents parents() {
    return parents;
  }

  /** Whether it has met child rows to remove, and can go on only as a rehearsal. */
  boolean lacksParents() {
    return parents != null && rehearsed == null && parents.replacesAny();
  }

  /**
   * Throws what went wrong on this side, which a reader may have taken for a fault of its input.
   */
  void rethrow() {
    if (failure != null) {
      throw failure;
    }
  }

  long loaded() {
    return loaded;
  }

  /** The keys that its records have removed. */
  List<DeleteNotes.Delete> deletes() {
    return deletes;
  }

  long rejected() {
    return rejected;
  }

  /** Null for a part that the plan did not foresee. */
  @Nullable PendingRows rows(String part) {
    return byPart.get(part);
  }

  void begin(Item next) {
    if (next.startsTransaction() && transaction != null && item != null) {
      flush();
      transaction.endOfTransaction();
    }
    item = next;
    readerContext = "";
  }

  void context(String text) {
    readerContext = text;
  }

  void remove(Removal how) {
    removal = how;
  }

  void separate() {
    if (holdsRemoval) {
      flush();
    }
  }

  void truncate() {
    flush();
    if (versions != null) {
      versions.clear();
    }
    if (foresight.equalRows() != null) {
      foresight.equalRows().clear();
    }
    if (transaction != null && !isLate) {
      Rejects.noteEmptied(transaction, job, requireNonNull(item).stamp());
    }
    outlets.forEach(it -> requireNonNull(transaction).add(new Edit.Truncate(it.table())));
  }

  void malformed(long line, String raw, Fault fault) {
    records.failOutright(fault);
    endRecord(line, () -> raw);
  }

  void endRecord(long line, Supplier<String> raw) {
    Item from = requireNonNull(item);
    Removal how = removal == Removal.NONE && from.deletes() ? Removal.BY_KEY : removal;
    boolean removes = how != Removal.NONE;
    removal = Removal.NONE;
    holdsRemoval |= removes;
    if (how == Removal.BY_KEY && plan.main().table().key().isEmpty()) {
      SeraiException keyless =
          SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE
              .error("a row cannot be deleted from a table that has no key")
              .hint("Declare the table with a PRIMARY KEY or the option key.");
      records.fail(new Fault(null, keyless.problem()), true);
    }
    boolean isFull = false;
    for (PendingRows rows : tables) {
      rows.endRecord();
      // Adding up the bytes of a batch is too slow for each record.
      isFull |= records.size() % 16 == 0 && rows.batch().isFull();
    }
    records.end(from, readerContext, line, how, raw, mayFailLater);
    // A row whose key changes takes its unchanged cells from the removal before it in its batch.
    boolean mayBeMoving = removes && records.size() < 2 * Batch.TARGET_ROWS;
    if (!mayBeMoving && how != Removal.REPLACED && (isFull || records.isFull())) {
      flush();
    }
  }

  void finish() {
    flush();
    outlets.forEach(Outlet::close);
  }

  /** The main table as planned, with what the load has shown of its headers. */
  SourceTable withDrift(SourceTable planned, String origin, Naming naming) {
    Drift drift = headers.finish(origin, naming, effect(), loaded, rejected);
    return planned.mapDeclaration(it -> it.withDrift(drift));
  }

  private HeaderWatch.Effect effect() {
    if (job.replaces()) {
      return HeaderWatch.Effect.REPLACES_ALL;
    }
    if (job.cause() == Job.Cause.MESSAGES) {
      return HeaderWatch.Effect.ADDS_MESSAGES;
    }
    if (isLate) {
      return HeaderWatch.Effect.REPEATS_A_FILE;
    }
    return replacedFile != null
        ? HeaderWatch.Effect.REPLACES_ITS_FILE
        : HeaderWatch.Effect.ADDS_A_FILE;
  }

  private void flush() {
    try {
      if (Thread.currentThread().isInterrupted()) {
        throw SqlState.QUERY_CANCELED.error("the load was stopped");
      }
      judge();
      send();
      records.clear();
      holdsRemoval = false;
    } catch (RuntimeException e) {
      failure = e;
      throw e;
    }
  }

  private void judge() {
    if (checks != null) {
      main.stamp(noStamps);
      RowChecks.Faults faults =
          (row, column, problem) -> {
            if (!records.deletes(main.recordOf(row))) {
              records.reject(main.recordOf(row), new Fault(column, problem));
            }
          };
      checks.derive(main.batch(), faults);
      checks.test(main.batch(), faults);
    }
    if (versions != null) {
      judgeKeys(versions);
    }
    if (foresight.equalRows() != null) {
      judgeEquals(foresight.equalRows());
    }
  }

  private void judgeEquals(EqualRows known) {
    main.stamp(noStamps);
    Batch rows = main.batch();
    for (int row = 0; row < rows.size(); row++) {
      int record = main.recordOf(row);
      if (records.removal(record) == Removal.REPLACED) {
        records.failTogether(record);
      }
      if (!records.isAccepted(record)) {
        continue;
      }
      if (!records.deletes(record)) {
        if (transaction != null) {
          known.put(rows, row);
        }
      } else if (transaction == null) {
        known.want(rows, row);
      } else if (!known.remove(
          rows, row, isLate ? records.stamp(record).micros() : Long.MAX_VALUE)) {
        records.reject(record, EqualRows.missing());
        if (records.removal(record) == Removal.REPLACED) {
          records.failTogether(record);
        }
      }
    }
  }

  private void judgeKeys(Versions known) {
    Batch rows = main.batch();
    int[] numbers = known.number(rows);
    Column[] link = linkOf(main);
    Column[] key = keyOf(main);
    DeleteNotes.History history = foresight.deletes();
    boolean followsRemoval = false;
    for (int row = 0; row < numbers.length; row++) {
      int record = main.recordOf(row);
      if (!records.isAccepted(record)) {
        continue;
      }
      Stamp stamp = records.stamp(record);
      long heldSince = known.heldSince(numbers[row]);
      boolean isHeld = heldSince != Versions.NO_ROW;
      boolean mayReplace = mode == Settings.Mode.UPSERT || records.deletes(record);
      boolean isStored = isHeld && isLate && !known.isOwn(numbers[row]);
      // Of two versions in one file, the stored one does not say which came later.
      boolean isUnordered = isStored && job.cause() == Job.Cause.RETRY;
      String unchanged = isHeld || followsRemoval ? null : main.unchangedColumn(row);
      if (history != null && history.isDeletedSince(key, row, stamp.micros())) {
        records.supersede(record);
      } else if (history != null && !isHeld && !history.isCompleteSince(stamp.micros())) {
        records.reject(record, DeleteNotes.forgotten());
      } else if (unchanged != null) {
        records.reject(record, noRowToKeep(unchanged));
      } else if (isHeld && (!mayReplace || (isUnordered && heldSince == stamp.micros()))) {
        records.reject(record, known.duplicate(rows, row));
      } else if (isHeld && isStored && heldSince > stamp.micros()) {
        records.supersede(record);
      } else {
        followsRemoval = isHeld && records.deletes(record);
        known.put(numbers[row], records.deletes(record) ? Versions.NO_ROW : stamp.micros());
        if (parents != null) {
          parents.note(link, row, records.ordinal(record), isHeld);
        }
      }
    }
  }

  private static Fault noRowToKeep(String column) {
    return new Fault(
        column,
        SqlState.DATA_EXCEPTION
            .error("a placeholder stands for a large value, and no stored row has that value")
            .hint("Have the source send the whole row, or put the value in raw and retry.")
            .problem());
  }

  private void send() {
    SourceTransaction into = lacksParents() ? null : transaction;
    BitSet outlived = outlived();
    if (into != null && job.cause() != Job.Cause.FILE) {
      collectDeletes();
    }
    for (int i = 0; i < tables.length; i++) {
      if (into == null) {
        tables[i].take(0, record -> true);
        continue;
      }
      boolean isMain = i == 0;
      tables[i].stamp(outlets.get(i).stamps());
      Edit.Rows rows =
          tables[i].take(
              outlets.get(i).table(),
              record ->
                  records.isAccepted(record)
                      && !records.removal(record).isByValue()
                      && (isMain || !outlived.get(record)));
      if (isMain) {
        headers.see(rows.rows());
      }
      if (!rows.rows().isEmpty()) {
        into.add(rows);
      }
    }
    if (into != null && foresight.equalRows() != null) {
      Batch removed = foresight.equalRows().takeRemoved();
      if (!removed.isEmpty()) {
        into.add(new Edit.Rows(outlets.get(0).table(), removed));
      }
    }
    for (int record = 0; into != null && record < records.size(); record++) {
      Rejection rejection = records.rejection(record);
      if (rejection != null) {
        into.reject(job.localId(), rejection);
        rejected++;
      } else if (records.isAccepted(record) && records.removal(record) != Removal.REPLACED) {
        loaded++;
      }
    }
  }

  private void collectDeletes() {
    Column[] key = keyOf(main);
    for (int row = 0; holdsRemoval && row < main.batch().size(); row++) {
      int record = main.recordOf(row);
      if (records.removal(record) == Removal.BY_KEY && records.isAccepted(record)) {
        deletes.add(DeleteNotes.Delete.of(key, row, records.stamp(record).micros()));
      }
    }
  }

  /** The records whose child rows are not to be stored. */
  private BitSet outlived() {
    BitSet outlived = new BitSet();
    Column[] link = linkOf(main);
    for (int row = 0; tables.length > 1 && row < main.batch().size(); row++) {
      int record = main.recordOf(row);
      if (records.deletes(record)
          || (rehearsed != null && !rehearsed.isLast(link, row, records.ordinal(record)))) {
        outlived.set(record);
      }
    }
    return outlived;
  }

  private StoredRows.@Nullable Choice going(Plan.Part part, boolean isChild) {
    StoredRows.Choice ofFile =
        replacedFile == null ? null : StoredRows.OfFile.of(replacedFile, part);
    Parents known = rehearsed;
    if (!isChild || known == null || !known.replacesAny() || part.link().isEmpty()) {
      return ofFile;
    }
    int[] link = part.table().layout().positions(part.link());
    return (rows, row) ->
        known.has(rows.columns(link), row) || (ofFile != null && ofFile.takes(rows, row));
  }

  private static Column[] keyOf(PendingRows rows) {
    Layout layout = rows.part().table().layout();
    return rows.batch().columns(layout.positions(layout.key()));
  }

  private static Column[] linkOf(PendingRows rows) {
    return rows.batch().columns(rows.part().table().layout().positions(rows.part().link()));
  }

  /** NOT NULL is left out: it is checked as each record ends, while its text is at hand. */
  private static @Nullable RowChecks checksOf(SourceContext context, SourceTable table) {
    Declaration declaration = requireNonNull(table.declaration());
    if (declaration.checks().isEmpty() && declaration.drift().formulas().isEmpty()) {
      return null;
    }
    List<Attribute> nullable =
        table.columns().stream()
            .map(it -> new Attribute(it.localId(), it.name(), it.type(), null))
            .toList();
    return context.checks(Target.with(table, nullable, List.of(), Memo.EMPTY));
  }
}
