package io.serai.storage.table;

import io.serai.core.column.Batch;
import io.serai.core.memory.HeapShares;
import io.serai.core.table.Selection;
import io.serai.storage.chunk.Chunk;
import java.util.List;

/**
 * Part of a {@link SortedIndex}: the keys of the rows that one version held in a range of ids, in
 * the index's order. It never changes. Rows keep their ids, so compaction does not disturb it.
 *
 * @param toId the end of the range, exclusive
 * @param removalsSeen how many of the table's removals came before that version
 */
record SortedRun(SortedEntries entries, long fromId, long toId, long removalsSeen) {
  /** These bound the time and the spare memory that making one run takes. */
  static final int MAX_ROWS = 1 << 20;

  static final int MAX_BYTES = HeapShares.part(48, 64 << 20);

  /** The version's rows from an id on, as far as they fit. */
  static SortedRun of(Version version, KeyOrder order, long fromId) {
    Batch entries = Batch.of(order.types());
    RowSender sender = sender(version, order, version.idLimit() - fromId, entries);
    long toId = version.idLimit();
    for (Chunk chunk : version.chunks().from(fromId)) {
      if (entries.size() >= MAX_ROWS || entries.bytes() >= MAX_BYTES) {
        toId = chunk.firstId();
        break;
      }
      sender.addIds(chunk, chunk.rowsBefore(fromId), version.rowsOf(chunk), version.stamp());
    }
    sender.flush();
    return new SortedRun(
        sorted(entries, version, order, false), fromId, toId, version.removalCount());
  }

  /** Some rows of a version, given by their rising ids. The run is of use to that version alone. */
  static SortedRun of(Version version, KeyOrder order, long[] ids) {
    Batch entries = Batch.of(order.types());
    RowSender sender = sender(version, order, ids.length, entries);
    for (long id : ids) {
      Chunk chunk = version.chunks().holding(id);
      sender.add(chunk, chunk.rowsBefore(id), id);
    }
    sender.flush();
    return new SortedRun(sorted(entries, version, order, false), 0, 0, version.removalCount());
  }

  /** One run for several neighbours, without the rows that a version no older than they lacks. */
  static SortedRun merge(List<SortedRun> runs, Version version, KeyOrder order) {
    Batch entries = Batch.of(order.types());
    for (SortedRun run : runs) {
      Batch own = run.entries.whole();
      if (run.removalsSeen == version.removalCount()) {
        entries.append(own);
        continue;
      }
      for (int entry = 0; entry < run.size(); entry++) {
        if (version.holds(run.id(entry))) {
          entries.append(own, entry, run.id(entry));
        }
      }
    }
    return new SortedRun(
        sorted(entries, version, order, true),
        runs.get(0).fromId,
        runs.get(runs.size() - 1).toId,
        version.removalCount());
  }

  int size() {
    return entries.size();
  }

  long id(int entry) {
    return entries.id(entry);
  }

  boolean isNewerThan(Version version) {
    return toId > version.idLimit() || removalsSeen > version.removalCount();
  }

  private static RowSender sender(Version version, KeyOrder order, long rows, Batch into) {
    return version.sender(Selection.of(order.columnIds()), rows, into::append);
  }

  private static SortedEntries sorted(
      Batch entries, Version version, KeyOrder order, boolean isPresorted) {
    int[] rows = order.sort(entries.columns(), entries.size(), isPresorted);
    Batch sorted = Batch.of(order.types());
    sorted.gather(entries, rows, rows.length);
    return SortedEntries.of(sorted, version.memory());
  }
}
