package io.serai.maintenance.kept;

import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.error.SeraiException;
import io.serai.core.remote.RemoteSnapshot;
import io.serai.core.table.Selection;
import io.serai.maintenance.dataflow.Feed;
import io.serai.maintenance.state.StateStore;
import io.serai.storage.Snapshot;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongPredicate;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The queries for one piece of work, which see one snapshot of each source. A source is not
 * troubled until it is asked. Several threads may ask, and different sources answer at once.
 */
public final class Inquiry implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Inquiry.class);

  private final Surroundings around;
  private final Map<Long, Line> byTable = new HashMap<>();
  private final LongSupplier numbers;
  private final Runnable checkCancelled;
  private final Journal.Hold hold;
  private volatile boolean hasAsked;
  private volatile boolean hasSourceFailed;

  /** The way to one source. */
  private final class Line {
    final long source;
    final Set<Long> tables = new HashSet<>();
    boolean isExact = true;
    @Nullable RemoteSnapshot snapshot;

    Line(long source) {
      this.source = source;
    }

    synchronized RemoteSnapshot open() {
      if (snapshot == null) {
        snapshot = atSource(() -> around.origins().open(source, tables, isExact, checkCancelled));
      }
      return snapshot;
    }

    synchronized void close() {
      if (snapshot != null) {
        snapshot.close();
        snapshot = null;
      }
    }
  }

  /**
   * @param tables all that may be asked for
   * @param isWatched whether a table's changes reach the journal. Unless that holds for all of a
   *     source's tables, they are read as they are now, so that at least they agree with each
   *     other.
   * @param earliest the earliest timestamp at which they will be read
   * @param numbers gives each query its maintenance number
   */
  Inquiry(
      Surroundings around,
      Set<Long> tables,
      LongPredicate isWatched,
      long earliest,
      LongSupplier numbers,
      Runnable checkCancelled) {
    this.around = around;
    this.numbers = numbers;
    this.checkCancelled = checkCancelled;
    Map<Long, Line> bySource = new HashMap<>();
    for (long table : tables) {
      Line line = bySource.computeIfAbsent(around.origins().sourceOf(table), Line::new);
      line.tables.add(table);
      line.isExact &= isWatched.test(table);
      byTable.put(table, line);
    }
    this.hold = around.journal().hold(tables, earliest);
  }

  /** Every row of every table and view in a snapshot, whether the warehouse holds it or not. */
  public Feed feedAt(Snapshot snapshot) {
    Feed stored = Feed.allRows(snapshot);
    long timestamp = snapshot.timestamp();
    return (relation, selection, sink) -> {
      Line line = byTable.get(relation);
      if (line == null) {
        stored.read(relation, selection, sink);
      } else {
        synchronized (line) {
          ask(line, relation, selection, timestamp, sink);
        }
      }
    };
  }

  /** Takes each source's snapshot now, so that the warehouse's next one is close to them all. */
  void openAll() {
    byTable.values().forEach(Line::open);
  }

  /** Whether what has gone wrong was a source's doing, and so may pass. */
  boolean hasSourceFailed() {
    return hasSourceFailed;
  }

  boolean hasAsked() {
    return hasAsked;
  }

  /** Lets the sources go. The journal is still held. */
  void hangUp() {
    byTable.values().forEach(Line::close);
  }

  @Override
  public void close() {
    hold.close();
    hangUp();
  }

  private void ask(Line line, long table, Selection selection, long timestamp, BatchSink sink) {
    RemoteSnapshot snapshot = line.open();
    List<Integer> columns = selection.columnIds();
    List<Change> disputed =
        line.isExact ? around.journal().disputed(table, timestamp, snapshot, columns) : List.of();
    hasAsked = true;
    long number = numbers.getAsLong();
    LOG.debug("Query {} of table {} at {}: {} to undo", number, table, timestamp, disputed.size());
    Answer answer = new Answer(selection, sink);
    if (disputed.isEmpty()) {
      answer.receive(() -> snapshot.read(number, table, selection, answer));
      return;
    }
    // These may be values that no view uses. The journal bounds them.
    try (StateStore state = around.state().onHeapIf(() -> true)) {
      Compensation compensation =
          new Compensation(disputed.get(0).select(columns).types(), state, answer);
      disputed.forEach(
          it -> compensation.add(it.select(columns), it.timestamp() > timestamp ? -1 : 1));
      answer.receive(() -> snapshot.read(number, table, selection, compensation));
      compensation.finish();
    }
  }

  private <T> T atSource(Supplier<T> work) {
    try {
      return work.get();
    } catch (SeraiException failure) {
      hasSourceFailed = true;
      throw failure;
    }
  }

  /** Tells a failure of the source from one of whoever takes its rows. */
  private final class Answer implements BatchSink {
    private final boolean mayEndEarly;
    private final BatchSink sink;
    private boolean isInSink;

    Answer(Selection selection, BatchSink sink) {
      // The rows come in no order, so the first of one may come last.
      this.mayEndEarly = selection.seek() == null || selection.seek().walk() == null;
      this.sink = sink;
    }

    void receive(Runnable query) {
      try {
        query.run();
      } catch (SeraiException failure) {
        hasSourceFailed |= !isInSink;
        throw failure;
      }
    }

    @Override
    public void accept(Batch rows) {
      isInSink = true;
      checkCancelled.run();
      sink.accept(rows);
      isInSink = false;
    }

    @Override
    public boolean isSatisfied() {
      return mayEndEarly && sink.isSatisfied();
    }
  }
}
