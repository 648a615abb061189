package io.serai.storage.table;

import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.column.Column;
import io.serai.storage.chunk.Chunk;
import io.serai.storage.chunk.Field;
import io.serai.storage.chunk.Shape;
import io.serai.storage.encoding.Cells;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Turns stored rows into batches. Rows of one chunk are read together, a column at a time, and the
 * few rows of many chunks are joined, so that a scattered change still arrives in full batches.
 */
final class RowSender {
  private final Shape shape;
  private final Field[] fields;
  private final BatchSink sink;
  private final int[] offsets;
  private final long[] weights;
  private final Batch piece;
  private @Nullable Batch joined;
  private @Nullable Chunk chunk;
  private int count;
  private boolean satisfied;

  /**
   * Sends the given columns, whichever shape the chunks were made in.
   *
   * @param expectedRows sizes the buffers, which for a small change cost more than its rows
   */
  RowSender(Shape shape, Field[] fields, long expectedRows, BatchSink sink) {
    int capacity = (int) Math.max(1, Math.min(expectedRows, Batch.TARGET_ROWS));
    Column[] columns = new Column[fields.length];
    for (int i = 0; i < columns.length; i++) {
      columns[i] = new Column(fields[i].type(), capacity);
    }
    this.shape = shape;
    this.fields = fields;
    this.sink = sink;
    this.offsets = new int[capacity];
    this.weights = new long[capacity];
    this.piece = new Batch(columns, weights, 0);
    this.satisfied = sink.isSatisfied();
  }

  /** Whether the sink wants no more. Any rows that are still added are dropped. */
  boolean isSatisfied() {
    return satisfied;
  }

  /** Adds a row. Between two flushes, the rows of a chunk come in their order. */
  void add(Chunk from, int offset, long weight) {
    makeRoom(from);
    offsets[count] = offset;
    weights[count++] = weight;
  }

  /** Adds the rows in a range of offsets that are live at a stamp, each with its copies. */
  void addLive(Chunk source, int from, int to, long stamp) {
    for (int start = from; start < to && !satisfied; ) {
      makeRoom(source);
      int end = Math.min(to, start + offsets.length - count);
      weigh(source, source.listLive(start, end, stamp, offsets, count));
      start = end;
    }
  }

  /** Adds the rows at the first of some offsets, each with its copies. */
  void addAll(Chunk source, int[] listed, int length) {
    for (int done = 0; done < length && !satisfied; ) {
      makeRoom(source);
      int step = Math.min(length - done, offsets.length - count);
      System.arraycopy(listed, done, offsets, count, step);
      weigh(source, count + step);
      done += step;
    }
  }

  /** As {@link #addLive}, but each row's id travels in the place of its weight. */
  void addIds(Chunk source, int from, int to, long stamp) {
    for (int offset = from; offset < to; offset++) {
      if (source.isLive(offset, stamp)) {
        add(source, offset, source.id(offset));
      }
    }
  }

  /** Sends all rows that have been added. */
  void flush() {
    readPiece(joined == null || joined.isEmpty());
    sendJoined();
  }

  private void makeRoom(Chunk source) {
    if (source != chunk || count == offsets.length) {
      readPiece(false);
      chunk = source;
    }
  }

  /** Takes in the offsets that have been listed up to {@code end}. */
  private void weigh(Chunk source, int end) {
    if (shape.isBag()) {
      Cells copies = shape.copies(source);
      for (int i = count; i < end; i++) {
        weights[i] = copies.word(offsets[i]);
      }
    } else {
      Arrays.fill(weights, count, end, 1);
    }
    count = end;
  }

  private void readPiece(boolean sendAlone) {
    int rows = count;
    count = 0;
    if (chunk == null || rows == 0 || satisfied) {
      return;
    }
    for (int i = 0; i < fields.length; i++) {
      chunk.cells(fields[i]).gather(offsets, rows, piece.column(i));
    }
    piece.resize(rows);
    if (sendAlone || rows >= Batch.TARGET_ROWS / 4) {
      sendJoined();
      send(piece);
      return;
    }
    if (joined == null) {
      joined = Batch.of(piece.types());
    } else if (joined.isFull() || joined.size() + rows > Batch.TARGET_ROWS) {
      sendJoined();
    }
    joined.append(piece);
  }

  private void sendJoined() {
    if (joined != null && !joined.isEmpty()) {
      send(joined);
      joined.clear();
    }
  }

  private void send(Batch batch) {
    if (!satisfied) {
      sink.accept(batch);
      satisfied = sink.isSatisfied();
    }
  }
}
