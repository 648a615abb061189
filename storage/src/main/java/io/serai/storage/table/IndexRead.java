package io.serai.storage.table;

import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.column.Column;
import io.serai.core.table.Filter;
import io.serai.core.table.Seek;
import io.serai.core.table.Selection;
import io.serai.storage.chunk.Chunk;
import it.unimi.dsi.fastutil.ints.IntHeapPriorityQueue;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.ArrayList;
import java.util.List;

/**
 * One read of a version through an index. The ids that it finds are sent in pieces, each in the
 * order of the chunks; pieces double in size, so a sink that wants few rows causes little work.
 */
final class IndexRead {
  /** A scan passes about this many rows in the time that it takes to fetch one by its id. */
  private static final int FETCH_COST = 16;

  /** It tests about this many against a set of keys in the time of one search of an index. */
  private static final int SEARCH_COST = 256;

  private static final int ALWAYS_FETCHED = 1024;
  private static final int FIRST_PIECE = 16;

  private final Version version;
  private final Selection selection;
  private final Seek seek;
  private final BatchSink sink;
  private final LongArrayList ids = new LongArrayList();
  private int sent;
  private int skipped;

  IndexRead(Version version, Selection selection, Seek seek, BatchSink sink) {
    this.version = version;
    this.selection = selection;
    this.seek = seek;
    this.sink = sink;
  }

  void run(SortedIndexes indexes) {
    Column[] keys = seek.storedKeys(version.layout());
    if (keys != null) {
      lookUp(keys);
      return;
    }
    if (seek.walk() == null && isScanCheaperThanSearches()) {
      scanForPrefixes();
      return;
    }
    SortedIndex index = indexes.get(version.shape(), seek.index());
    if (seek.walk() == null && index.advisesScan(version)) {
      scanForPrefixes();
      return;
    }
    List<SortedRun> cover = version.cover(index, seek.checkIn());
    Spans spans = new Spans(cover, index.order(), seek, boundsOfNextColumn());
    if (seek.walk() != null) {
      walk(spans, seek.walk());
    } else if (isWorthFetching(spans.entries())) {
      fetch(spans);
    } else {
      scanForPrefixes();
    }
    index.countSkipped(skipped);
  }

  private boolean isScanCheaperThanSearches() {
    Batch prefixes = seek.prefixes();
    return prefixes.size() > Math.max(ALWAYS_FETCHED, version.storedRows() / SEARCH_COST)
        && prefixes.types().stream().allMatch(type -> type.kind().isOrderedByWord());
  }

  private void scanForPrefixes() {
    List<Filter> filters = new ArrayList<>(selection.filters());
    for (int i = 0; i < seek.prefixes().width(); i++) {
      Column values = seek.prefixes().column(i);
      if (values.type().kind().isOrderedByWord()) {
        filters.add(Filter.Keys.of(seek.index().get(i).columnId(), values));
      }
    }
    version.scanChunks(selection.withFilters(filters), sink);
  }

  private void lookUp(Column[] keys) {
    Lookup lookup = new Lookup(version, keys);
    for (int row = 0; row < seek.prefixes().size(); row++) {
      long id = lookup.id(row, version.hasher().ofRow(keys, row));
      if (id != KeyIndex.NONE) {
        ids.add(id);
      }
    }
    sendPiece();
  }

  private void fetch(Spans spans) {
    for (int span = 0; span < spans.count(); span++) {
      while (!spans.isUsedUp(span)) {
        note(spans.take(span));
        // Small pieces do not pay here, since most sinks want every row.
        if (ids.size() - sent >= Math.max(ALWAYS_FETCHED, sent) && !sendPiece()) {
          return;
        }
      }
    }
    sendPiece();
  }

  /** Merges the spans. If the sink goes on wanting more, a scan finds the rest sooner. */
  private void walk(Spans spans, Seek.Walk walk) {
    int sign = walk.backward() ? -1 : 1;
    IntHeapPriorityQueue queue =
        new IntHeapPriorityQueue(
            spans.count(), (a, b) -> sign * spans.compareToHead(a, spans.head(a), b, walk));
    for (int span = 0; span < spans.count(); span++) {
      queue.enqueue(span);
    }
    while (!queue.isEmpty()) {
      int span = queue.firstInt();
      int entry = spans.head(span);
      note(spans.take(span));
      if (spans.isUsedUp(span)) {
        queue.dequeueInt();
      } else {
        queue.changed();
      }
      boolean endsPiece =
          ids.size() - sent >= Math.max(FIRST_PIECE, sent)
              && !queue.isEmpty()
              && (!walk.withTies()
                  || spans.compareToHead(span, entry, queue.firstInt(), walk) != 0);
      if (endsPiece && !sendPiece()) {
        return;
      }
      if (!isWorthFetching(ids.size())) {
        scanTheRest();
        return;
      }
    }
    sendPiece();
  }

  private void scanTheRest() {
    LongArrays.radixSort(ids.elements(), 0, sent);
    RowSender sender = senderOfAll(version.storedRows());
    ChunkScan.Reader reader = new ChunkScan(version, selection).reader(sender);
    int next = 0;
    for (Chunk chunk : version.chunks().all()) {
      int from = 0;
      int end = version.rowsOf(chunk);
      for (; next < sent && chunk.rowsBefore(ids.getLong(next)) < end; next++) {
        int offset = chunk.rowsBefore(ids.getLong(next));
        version.send(chunk, from, offset, sender);
        from = offset + 1;
      }
      reader.send(chunk, from);
    }
    sender.flush();
  }

  private void note(long id) {
    if (version.holds(id)) {
      ids.add(id);
    } else {
      skipped++;
    }
  }

  /** Sends all the rows noted since the last piece, and says whether the sink wants more. */
  private boolean sendPiece() {
    LongArrays.unstableSort(ids.elements(), sent, ids.size());
    RowSender sender = senderOfAll(ids.size() - sent);
    for (long last = KeyIndex.NONE; sent < ids.size(); last = ids.getLong(sent++)) {
      long id = ids.getLong(sent);
      if (id != last) {
        Chunk chunk = version.chunks().holding(id);
        int offset = chunk.rowsBefore(id);
        sender.add(chunk, offset, version.shape().copies(chunk, offset));
      }
    }
    sender.flush();
    return !sink.isSatisfied();
  }

  /** A sender that goes on when the sink is satisfied, since later rows may sort before these. */
  @SuppressWarnings("UnnecessaryMethodReference") // it hides isSatisfied
  private RowSender senderOfAll(long expectedRows) {
    return version.sender(selection, expectedRows, sink::accept);
  }

  private boolean isWorthFetching(long rows) {
    return rows <= Math.max(ALWAYS_FETCHED, version.storedRows() / FETCH_COST);
  }

  private Bounds boundsOfNextColumn() {
    int next = seek.prefixes().width();
    return next == seek.index().size()
        ? new Bounds(version.shape(), List.of())
        : new Bounds(version.shape(), selection.bounds())
            .narrowedTo(seek.index().get(next).columnId());
  }
}
