package io.serai.storage.table;

import io.serai.core.memory.Allowance;
import io.serai.core.memory.Longs;
import io.serai.storage.chunk.Chunk;
import io.serai.storage.chunk.Field;
import io.serai.storage.chunk.Shape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The key index of a table's rows from one id on: {@link KeyRun}s for the older ids, and a {@link
 * KeyIndex} that the writer keeps for the recent ones. Sealing hands those over to a run, and gives
 * a new index. A reshape that changes what identifies a row ends it and starts another. Either way,
 * older versions go on reading this one.
 */
final class RowIndex {
  private static final int NO_SLOT = -1;

  private final Series series;
  private final List<KeyRun> runs;
  private final KeyIndex recent;
  private final long firstRecentId;
  private final IndexHandover handover;

  /**
   * What sealing leaves as it is.
   *
   * @param spannedSlot the key column by whose span a run can be passed over
   */
  private record Series(long firstId, int spannedSlot, ChunkLimits limits, AtomicLong endedAt) {}

  private record Counted(KeyRun run, long rows) {}

  private RowIndex(
      Series series,
      List<KeyRun> runs,
      KeyIndex recent,
      long firstRecentId,
      IndexHandover handover) {
    this.series = series;
    this.runs = runs;
    this.recent = recent;
    this.firstRecentId = firstRecentId;
    this.handover = handover;
  }

  /** Any rows with lower ids are {@link InheritedRows}. */
  static RowIndex from(long firstId, Shape shape, ChunkLimits limits, KeyIndex recent) {
    int spannedSlot =
        Arrays.stream(shape.keyFields())
            .filter(field -> !field.type().kind().isVariableWidth())
            .mapToInt(Field::slot)
            .findFirst()
            .orElse(NO_SLOT);
    Series series = new Series(firstId, spannedSlot, limits, new AtomicLong(Long.MAX_VALUE));
    return new RowIndex(series, List.of(), recent, firstId, IndexHandover.NONE);
  }

  KeyIndex recent() {
    return recent;
  }

  boolean isRecent(long id) {
    return id >= firstRecentId;
  }

  long firstRecentId() {
    return firstRecentId;
  }

  List<KeyRun> runs() {
    return runs;
  }

  IndexHandover handover() {
    return handover;
  }

  long firstId() {
    return series.firstId;
  }

  Allowance memory() {
    return series.limits.memory();
  }

  /** The place of the spanned column in a shape's key, or −1. */
  int spannedColumn(Shape shape) {
    Field[] key = shape.keyFields();
    int column = key.length - 1;
    while (column >= 0 && key[column].slot() != series.spannedSlot) {
      column--;
    }
    return column;
  }

  long bytes() {
    return recent.bytes() + runs.stream().mapToLong(KeyRun::bytes).sum();
  }

  /**
   * An index with all rows so far in runs, none of which this builds.
   *
   * @param forHandover the rows as they are now, if this index is to serve until the runs are built
   */
  RowIndex sealed(RowStore rows, KeyRun.@Nullable Sight forHandover) {
    List<KeyRun> all = runsOfAll(rows);
    IndexHandover next =
        forHandover == null ? IndexHandover.NONE : new IndexHandover(this, all, forHandover);
    return new RowIndex(series, all, new KeyIndex(Longs::onHeap), rows.nextId(), next);
  }

  /** A run joins the later ones once they are half its size, so each row is indexed few times. */
  private List<KeyRun> runsOfAll(RowStore rows) {
    List<KeyRun> all = new ArrayList<>(runs);
    long from = firstRecentId;
    for (Chunk chunk : rows.chunks().from(from)) {
      if (chunk.firstId() > from) {
        all.add(new KeyRun(from, chunk.firstId()));
        from = chunk.firstId();
      }
    }
    if (rows.nextId() > from) {
      all.add(new KeyRun(from, rows.nextId()));
    }

    List<Counted> joined = new ArrayList<>();
    for (KeyRun run : all) {
      Counted last = new Counted(run, rows.chunks().countStored(run.fromId(), run.toId()));
      while (!joined.isEmpty() && shouldJoin(joined.get(joined.size() - 1), last)) {
        Counted earlier = joined.remove(joined.size() - 1);
        last = new Counted(new KeyRun(earlier.run.fromId(), run.toId()), earlier.rows + last.rows);
      }
      if (last.rows > 0) {
        joined.add(last);
      }
    }
    return joined.stream().map(Counted::run).toList();
  }

  /** Says that no later removal will take an entry out of this index. */
  void end(Removals removals) {
    series.endedAt.set(removals.count());
  }

  /** How many of the table's removals may have changed this index. */
  long removalsSeen(Removals removals) {
    return Math.min(removals.count(), series.endedAt.get());
  }

  /** Runs that are not built yet cost nothing to join. */
  private boolean shouldJoin(Counted earlier, Counted later) {
    return earlier.rows + later.rows <= series.limits.runRows()
        && (earlier.rows <= 2 * later.rows || earlier.run.fromId() >= firstRecentId);
  }
}
