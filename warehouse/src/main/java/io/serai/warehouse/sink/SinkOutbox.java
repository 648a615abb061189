package io.serai.warehouse.sink;

import static java.util.Objects.requireNonNull;

import io.serai.catalog.Catalog;
import io.serai.catalog.Sink;
import io.serai.catalog.SinkLedger;
import io.serai.core.column.BatchSink;
import io.serai.core.error.Problem;
import io.serai.core.error.SeraiException;
import io.serai.core.sink.Delivery;
import io.serai.core.sink.Outbox;
import io.serai.core.sink.Shape;
import io.serai.core.table.Edit;
import io.serai.core.table.Selection;
import io.serai.maintenance.Reading;
import io.serai.storage.StagedEdits;
import io.serai.storage.TableVersion;
import io.serai.warehouse.engine.Engine;
import io.serai.warehouse.usage.Load;
import io.serai.warehouse.usage.Usage;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Turns a view's states into deliveries. Each is sealed in the books before the target sees it, and
 * settled after the target has taken it, so that one number tells where a crash has left it.
 */
final class SinkOutbox implements Outbox, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(SinkOutbox.class);
  private static final Duration POLL = Duration.ofMillis(200);

  private final Engine engine;
  private final long viewId;
  private final SinkBooks books;
  private final SinkProgress progress;
  private final Duration interval;

  /** Where the view equals the copy or, while a delivery is under way, will once it is settled. */
  private final Bookmark bookmark;

  private @Nullable Outline outline;
  private @Nullable KeyCensus census;
  private @Nullable Parcel parcel;
  private boolean repeatsPending;
  private boolean needsWhole;
  private boolean hasFailed;

  /** The greatest number that a target which is out of step may hold, or the one before it. */
  private long lastAstray;

  private long dueAt = System.nanoTime();
  private Instant sealedAt = Instant.now();

  SinkOutbox(Engine engine, Sink sink, SinkProgress progress, Bookmark bookmark) {
    this.engine = engine;
    this.books = new SinkBooks(engine, sink.id());
    this.viewId = sink.view();
    this.progress = progress;
    this.interval = SinkOptions.interval(sink);
    this.bookmark = bookmark;
  }

  /** Makes the next new delivery whole. Call it before the connector starts. */
  void reload() {
    needsWhole = true;
  }

  @Override
  public void resume(long held, long inUse) {
    SinkLedger.Entry pending = books.ledger().pending();
    boolean hasPartOfOther =
        held == UNKNOWN && inUse > 0 && (pending == null || pending.number() != inUse);
    repeatsPending = pending != null && held == UNKNOWN && !hasPartOfOther;
    if (pending != null && held == pending.number()) {
      settle();
    } else if (!repeatsPending && pending != null) {
      bookmark.clear();
    }
    if (held == UNKNOWN ? hasPartOfOther : held != books.ledger().takenNumber() || inUse > held) {
      needsWhole = true;
      lastAstray = Math.max(Math.max(held, inUse), books.ledger().lastNumber());
    }
  }

  @Override
  public Delivery next() throws InterruptedException {
    for (long seen = Long.MIN_VALUE; !repeatsPending; ) {
      boolean isEarly;
      try (Reading reading = engine.maintainer().readAfter(seen, POLL)) {
        seen = reading.timestamp();
        Outline now = outlineIn(reading);
        if (now == null || !hasNews(now, reading)) {
          continue;
        }
        isEarly = !progress.isDue(dueAt);
        if (!isEarly && seal(now, reading)) {
          break;
        }
      }
      if (isEarly) {
        progress.linger(dueAt);
        seen = Long.MIN_VALUE;
      }
    }
    repeatsPending = false;
    progress.beginDelivery();
    parcel = new Parcel(books, this::moveOn, engine.maintainer().state());
    return parcel;
  }

  @Override
  public void taken() {
    dropParcel();
    settle();
    dueAt = System.nanoTime() + interval.toNanos();
  }

  @Override
  public void declined() {
    dropParcel();
    needsWhole = true;
  }

  @Override
  public void failed(Problem problem, boolean needsPerson) {
    try {
      // Only the first of a row of failures is recorded.
      if (!hasFailed && books.ledger().pending() != null) {
        hasFailed = true;
        Usage.of(engine).loads().add(pendingLoad().failed(problem.state()));
      }
    } catch (SeraiException unreadable) {
      LOG.debug("A warehouse that has stopped or no longer leads records nothing", unreadable);
    }
    dropParcel();
    progress.fail(needsPerson ? SinkState.FAILED : SinkState.RECONNECTING, problem);
  }

  @Override
  public void close() {
    dropParcel();
    dropCensus();
    bookmark.clear();
  }

  /** A leader that has been replaced sends no more of a delivery. */
  private void moveOn() {
    engine.store().confirm();
    progress.move();
  }

  private void settle() {
    SinkLedger.Entry delivery = requireNonNull(books.ledger().pending());
    Load load = pendingLoad();
    books.settle();
    Usage.of(engine).loads().add(load);
    hasFailed = false;
    needsWhole &= !delivery.whole();
    progress.count(delivery.number());
    if (!needsWhole) {
      progress.reach(delivery.timestamp(), sealedAt);
    }
  }

  private Load pendingLoad() {
    SinkLedger ledger = books.ledger();
    long rows = 0;
    try (Reading reading = engine.maintainer().read()) {
      for (long bag : List.of(ledger.added(), ledger.removed())) {
        TableVersion table = reading.snapshot().table(bag);
        rows += table == null ? 0 : table.rowCount();
      }
    }
    boolean isWhole = requireNonNull(ledger.pending()).whole();
    Load.Kind kind = isWhole ? Load.Kind.FULL_DELIVERY : Load.Kind.DELIVERY;
    return Load.of(ledger.sink(), kind, viewId, sealedAt, rows);
  }

  /** Null once CASCADE has dropped the sink, which is then about to be stopped. */
  private @Nullable Outline outlineIn(Reading reading) {
    Catalog catalog = engine.catalogOf(reading.snapshot());
    if (outline == null || !outline.catalog().equals(catalog)) {
      Sink sink = catalog.sinks().withId(books.ledger().sink());
      if (sink == null) {
        return null;
      }
      Outline next = Outline.of(catalog, sink);
      if (outline == null || !outline.shape().equals(next.shape()) || next.trustsKey()) {
        dropCensus();
      }
      outline = next;
    }
    return outline;
  }

  /** Whether the view may be read, and may differ from the copy. */
  private boolean hasNews(Outline now, Reading reading) {
    Outline.Hold hold = now.holdIn(reading);
    if (hold != null) {
      progress.hold(hold, reading.timestamp());
      return false;
    }
    long view = now.view().id();
    try (Reading seen = bookmark.get()) {
      if (needsWhole
          || seen == null
          || !now.shape().equals(takenShape())
          || !Objects.equals(seen.snapshot().table(view), reading.snapshot().table(view))) {
        return true;
      }
    }
    bookmark.set(reading);
    progress.rest(reading.timestamp());
    return false;
  }

  /** Seals the difference between the copy and the view, unless there is none. */
  private boolean seal(Outline now, Reading reading) {
    progress.beginDelivery();
    Instant began = Instant.now();
    Shape before = takenShape();
    boolean isWhole = needsWhole || before == null || !before.holdsRowsLike(now.shape());
    try (StagedEdits rows = engine.store().stage();
        Reading seen = bookmark.get()) {
      bookmark.clear();
      TableVersion view = requireNonNull(reading.snapshot().table(now.view().id()));
      TableVersion earlier = seen == null ? null : seen.snapshot().table(now.view().id());
      if (isWhole || (earlier != null && !view.continues(earlier))) {
        earlier = null;
      }
      checkKey(now, earlier, view);
      gather(isWhole, earlier, view, reading, rows);
      boolean differs = isWhole || rows.bytes() > 0 || !now.shape().equals(before);
      if (differs) {
        long number = Math.max(books.ledger().takenNumber(), lastAstray) + 1;
        books.seal(new SinkLedger.Entry(number, reading.timestamp(), now.shape(), isWhole), rows);
        sealedAt = began;
      } else {
        progress.rest(reading.timestamp());
      }
      bookmark.set(reading);
      return differs;
    }
  }

  private void gather(
      boolean isWhole,
      @Nullable TableVersion earlier,
      TableVersion view,
      Reading reading,
      StagedEdits rows) {
    SinkLedger ledger = books.ledger();
    BatchSink added = staging(ledger.added(), rows);
    if (isWhole) {
      view.scan(Selection.of(view.layout().columnIds()), batch -> added.accept(batch.copy()));
      return;
    }
    TableVersion copy = requireNonNull(reading.snapshot().table(ledger.copy()));
    Difference difference = new Difference(copy, view, staging(ledger.removed(), rows), added);
    if (earlier == null) {
      difference.findByScan();
    } else {
      difference.findSince(earlier);
    }
  }

  private BatchSink staging(long table, StagedEdits rows) {
    return batch -> {
      rows.add(new Edit.Rows(table, batch));
      progress.move();
    };
  }

  private void checkKey(Outline now, @Nullable TableVersion earlier, TableVersion view) {
    if (!now.trustsKey()) {
      if (earlier == null) {
        dropCensus();
      }
      TableVersion counted = census == null ? null : earlier;
      census = census == null ? new KeyCensus(now, engine.maintainer().state()) : census;
      census.follow(counted, view);
    }
  }

  private @Nullable Shape takenShape() {
    SinkLedger.Entry taken = books.ledger().taken();
    return taken == null ? null : taken.shape();
  }

  private void dropParcel() {
    if (parcel != null) {
      parcel.close();
      parcel = null;
    }
  }

  private void dropCensus() {
    if (census != null) {
      census.close();
      census = null;
    }
  }
}
