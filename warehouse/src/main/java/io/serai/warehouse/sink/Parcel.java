package io.serai.warehouse.sink;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.serai.catalog.SinkLedger;
import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.sink.Delivery;
import io.serai.core.sink.Shape;
import io.serai.core.table.Edit;
import io.serai.maintenance.state.KeyTable;
import io.serai.maintenance.state.Records;
import io.serai.maintenance.state.StateStore;
import io.serai.storage.StagedEdits;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The pending delivery, read from the books as the target asks for its parts. */
final class Parcel implements Delivery, AutoCloseable {
  private static final int COMES_BACK = 0;

  private final SinkBooks books;
  private final SinkLedger ledger;
  private final SinkLedger.Entry entry;
  private final Runnable onProgress;
  private final Map<Long, StagedEdits> spools = new HashMap<>();
  private final StateStore state;
  private @Nullable KeyTable removedKeys;

  Parcel(SinkBooks books, Runnable onProgress, StateStore parent) {
    this.state = parent.forReaders();
    this.books = books;
    this.ledger = books.ledger();
    this.entry = requireNonNull(ledger.pending());
    this.onProgress = onProgress;
  }

  @Override
  public long number() {
    return entry.number();
  }

  @Override
  public long timestamp() {
    return entry.timestamp();
  }

  @Override
  public Shape shape() {
    return entry.shape();
  }

  @Override
  public Shape before() {
    return requireNonNullElse(ledger.taken(), entry).shape();
  }

  @Override
  public boolean isWhole() {
    return entry.whole();
  }

  @Override
  public void read(Part part, BatchSink sink) {
    boolean goes = part == Part.DELETED || part == Part.REPLACED;
    boolean keyStays = part == Part.REPLACED || part == Part.UPDATED;
    long table = goes ? (isWhole() ? ledger.copy() : ledger.removed()) : ledger.added();
    BatchSink signed = rows -> sink.accept(goes ? SinkBooks.negated(rows) : rows);
    if (mayHaveUpdates()) {
      KeyTable keys = removedKeys == null ? pairKeys() : removedKeys;
      removedKeys = keys;
      replay(table, rows -> send(rows, keys, keyStays, signed));
    } else if (!keyStays) {
      replay(table, signed);
    }
  }

  @Override
  public long[] copiesBefore(Batch rows) {
    return books.copiesOf(rows);
  }

  @Override
  public void close() {
    spools.values().forEach(StagedEdits::close);
    state.close();
  }

  private boolean mayHaveUpdates() {
    return !isWhole()
        && !shape().key().isEmpty()
        && spool(ledger.removed()).bytes() > 0
        && spool(ledger.added()).bytes() > 0;
  }

  private void send(Batch rows, KeyTable keys, boolean keyStays, BatchSink sink) {
    int[] ids = find(keys, rows);
    int[] chosen =
        IntStream.range(0, rows.size())
            .filter(row -> keyStays == comesBack(keys, ids[row]))
            .toArray();
    if (chosen.length > 0) {
      Batch some = Batch.of(rows.types());
      some.gather(rows, chosen, chosen.length);
      sink.accept(some);
    }
  }

  private KeyTable pairKeys() {
    int[] key = shape().keyPositions();
    KeyTable keys = state.keyTable(shape().keyTypes(), 1);
    replay(
        ledger.removed(),
        rows -> keys.findOrAdd(rows.columns(key), rows.size(), new int[rows.size()]));
    replay(
        ledger.added(),
        rows ->
            Arrays.stream(find(keys, rows))
                .filter(id -> id != Records.NONE)
                .forEach(id -> keys.records().setSlot(id, COMES_BACK, 1)));
    return keys;
  }

  private int[] find(KeyTable keys, Batch rows) {
    int[] ids = new int[rows.size()];
    keys.find(rows.columns(shape().keyPositions()), rows.size(), ids);
    return ids;
  }

  private static boolean comesBack(KeyTable keys, int id) {
    return id != Records.NONE && keys.records().slot(id, COMES_BACK) != 0;
  }

  private void replay(long table, BatchSink sink) {
    spool(table)
        .replay(
            edit -> {
              sink.accept(((Edit.Rows) edit).rows());
              onProgress.run();
            });
  }

  private StagedEdits spool(long table) {
    return spools.computeIfAbsent(table, books::spool);
  }
}
