package io.serai.storage.table;

import io.serai.core.column.BatchSink;
import io.serai.core.table.Selection;
import io.serai.storage.SharedScan;
import io.serai.storage.chunk.Chunk;
import io.serai.storage.chunk.Zones;
import io.serai.storage.sieve.Sieve;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;

/** Reads a version's chunks in turn, and decodes only the rows that its filters let through. */
final class ChunkScan implements SharedScan {
  private final Version version;
  private final Selection selection;
  private final List<Chunk> chunks;
  private final AtomicInteger next = new AtomicInteger();

  ChunkScan(Version version, Selection selection) {
    this.version = version;
    this.selection = selection;
    this.chunks = version.chunks().all();
  }

  @Override
  public void send(BatchSink sink, BooleanSupplier goesOn) {
    RowSender sender = version.sender(selection, version.storedRows(), sink);
    Reader reader = new Reader(sender);
    int fruitful = 0;
    while (!sender.isSatisfied()) {
      int taken = next.getAndIncrement();
      if (taken >= chunks.size()) {
        break;
      }
      // A sink that wants few rows must not wait for a batch to fill.
      if (reader.send(chunks.get(taken), 0) && Integer.bitCount(++fruitful) == 1) {
        sender.flush();
      }
      if (!goesOn.getAsBoolean()) {
        break;
      }
    }
    sender.flush();
  }

  @Override
  public long rows() {
    return version.storedRows();
  }

  @Override
  public boolean isTaken() {
    return next.get() >= chunks.size();
  }

  Reader reader(RowSender sender) {
    return new Reader(sender);
  }

  /** What one thread needs to read chunks. */
  final class Reader {
    private final RowSender sender;
    private final Sieve sieve = new Sieve(version.shape(), selection.filters());
    private int[] offsets = {};

    private Reader(RowSender sender) {
      this.sender = sender;
    }

    /** Adds a chunk's rows from an offset on, and says whether any passed the filters. */
    boolean send(Chunk chunk, int from) {
      int rows = version.rowsOf(chunk);
      int read = 0;
      int kept = 0;
      if (from < rows && sieve.enter(chunk)) {
        offsets = IntArrays.grow(offsets, Math.min(rows, Zones.ROWS), 0);
        for (int start = from, end; start < rows; start = end) {
          int zone = start / Zones.ROWS;
          end = Math.min(rows, (zone + 1) * Zones.ROWS);
          if (!sender.isSatisfied() && sieve.enterZone(chunk, rows, zone)) {
            int live = chunk.listLive(start, end, version.stamp(), offsets, 0);
            int passed = sieve.narrow(offsets, live);
            sender.addAll(chunk, offsets, passed);
            read += end - start;
            kept += passed;
          }
        }
      }
      selection.watcher().scanned(rows - from, rows - from - read, kept);
      return kept > 0 && !sieve.isEmpty();
    }
  }
}
