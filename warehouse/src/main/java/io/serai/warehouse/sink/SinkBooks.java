package io.serai.warehouse.sink;

import static java.util.Objects.requireNonNull;

import io.serai.catalog.SinkLedger;
import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.error.Outcomes;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.table.Edit;
import io.serai.core.table.Layout;
import io.serai.core.table.Selection;
import io.serai.maintenance.Reading;
import io.serai.maintenance.timeline.Changeset;
import io.serai.maintenance.timeline.Transaction;
import io.serai.storage.Contents;
import io.serai.storage.StagedEdits;
import io.serai.storage.TableVersion;
import io.serai.warehouse.engine.Engine;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** A sink's durable knowledge: its ledger, and the rows in the bags that this names. */
final class SinkBooks {
  private final Engine engine;
  private final long sink;
  private SinkLedger ledger;

  SinkBooks(Engine engine, long sink) {
    this.engine = engine;
    this.sink = sink;
    this.ledger = ledgerOf(engine, sink);
  }

  static SinkLedger ledgerOf(Engine engine, long sink) {
    SinkLedger empty = SinkLedger.empty(sink);
    try (Reading reading = engine.maintainer().read()) {
      String json = reading.snapshot().fact(empty.fact());
      return json == null ? empty : SinkLedger.fromJson(sink, json);
    }
  }

  SinkLedger ledger() {
    return ledger;
  }

  /** Makes a delivery the pending one, in place of any other. */
  void seal(SinkLedger.Entry delivery, StagedEdits rows) {
    SinkLedger sealed = ledger.withPending(delivery);
    Layout bag = Layout.bag(delivery.shape().types());
    commit(
        sealed,
        rows.bytes(),
        changes -> {
          drop(changes, sealed.added(), sealed.removed());
          changes.createTable(sealed.added(), bag);
          changes.createTable(sealed.removed(), bag);
          rows.replay(changes::apply);
        });
  }

  /** Records that the target holds the pending delivery. */
  void settle() {
    SinkLedger before = ledger;
    boolean isWhole = requireNonNull(before.pending()).whole();
    commit(
        before.settled(),
        0,
        changes -> {
          if (isWhole) {
            drop(changes, before.copy(), before.removed());
          } else {
            long copy = before.copy();
            scan(changes, before.removed(), it -> changes.apply(new Edit.Rows(copy, negated(it))));
            scan(changes, before.added(), it -> changes.apply(new Edit.Rows(copy, it)));
            drop(changes, before.added(), before.removed());
          }
        });
  }

  /** Copies a bag, so that reading it pins no snapshot, however long a target takes. */
  StagedEdits spool(long table) {
    StagedEdits spool = engine.store().stage();
    try (Reading reading = engine.maintainer().read()) {
      requireExists(reading.snapshot());
      scan(reading.snapshot(), table, rows -> spool.add(new Edit.Rows(table, rows.copy())));
      return spool;
    } catch (RuntimeException | Error failure) {
      spool.close();
      throw failure;
    }
  }

  /** How many copies of each row the target held after the last delivery that it took. */
  long[] copiesOf(Batch rows) {
    try (Reading reading = engine.maintainer().read()) {
      requireExists(reading.snapshot());
      return requireNonNull(reading.snapshot().table(ledger.copy())).count(rows);
    }
  }

  /** The same columns under weights of the other sign. */
  static Batch negated(Batch rows) {
    long[] weights = new long[rows.size()];
    Arrays.setAll(weights, row -> -rows.weight(row));
    return new Batch(rows.columns(), weights, rows.size());
  }

  private void commit(SinkLedger next, long bytes, Consumer<Changeset> writes) {
    String json = next.toJson();
    AtomicBoolean isDecided = new AtomicBoolean();
    Transaction transaction =
        new Transaction() {
          @Override
          public void check(Contents before) {
            if (isDecided.getAndSet(true)) {
              throw stopped();
            }
            requireExists(before);
          }

          @Override
          public void apply(Changeset changes) {
            writes.accept(changes);
            changes.putFact(next.fact(), json);
          }

          @Override
          public long bytes() {
            return bytes;
          }
        };
    CompletableFuture<Long> outcome = engine.maintainer().submit(transaction);
    try {
      outcome.get();
    } catch (ExecutionException refused) {
      throw SeraiException.from(refused);
    } catch (InterruptedException interrupt) {
      Thread.currentThread().interrupt();
      // A sink must stop even if the timeline is paused, but not while its rows are being read.
      if (!isDecided.getAndSet(true)) {
        throw stopped();
      }
      Outcomes.await(outcome);
    }
    ledger = next;
  }

  private static SeraiException stopped() {
    return SqlState.QUERY_CANCELED.error("the sink was stopped");
  }

  private void requireExists(Contents contents) {
    if (engine.catalogOf(contents).sinks().withId(sink) == null) {
      throw stopped();
    }
  }

  private static void scan(Contents contents, long table, BatchSink sink) {
    TableVersion rows = contents.table(table);
    if (rows != null) {
      rows.scan(Selection.of(rows.layout().columnIds()), sink);
    }
  }

  private static void drop(Changeset changes, long... tables) {
    Arrays.stream(tables).filter(id -> changes.table(id) != null).forEach(changes::dropTable);
  }
}
