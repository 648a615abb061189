package io.serai.storage.table;

import io.serai.core.column.Column;
import io.serai.core.memory.Allowance;
import io.serai.core.memory.Longs;
import io.serai.storage.chunk.Chunk;
import io.serai.storage.chunk.Extremes;
import io.serai.storage.chunk.Field;
import io.serai.storage.chunk.Shape;
import java.util.Arrays;
import java.util.LongSummaryStatistics;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows in one range of ids by the hash of their keys. Whichever thread first needs it
 * builds it from the rows that it sees, and it never changes afterwards. So its users skip the rows
 * that have been removed since, and an older version looks among the removals too.
 *
 * <p>A slot is one word, found by linear probing: the row's place in the range, counted from 1,
 * under as many bits of its hash as are left.
 */
final class KeyRun {
  private final long fromId;
  private final long toId;
  private final int placeBits;
  private volatile @Nullable Span span;
  private volatile @Nullable Longs slots;

  /** The rows that a thread sees, which include all ids of the range. */
  record Sight(Shape shape, KeyHasher hasher, ChunkList chunks, long stamp) {}

  /** Bounds for the words of one key column. A key outside them needs no slots. */
  record Span(long least, long greatest) {
    static final Span ALL = new Span(Long.MIN_VALUE, Long.MAX_VALUE);

    /** The extremes of a chunk leave NULL out. */
    boolean holds(Column key, int row) {
      return (least <= key.word(row) && key.word(row) <= greatest) || key.isNull(row);
    }
  }

  /** The range ends before {@code toId}. */
  KeyRun(long fromId, long toId) {
    this.fromId = fromId;
    this.toId = toId;
    this.placeBits = Long.SIZE - Long.numberOfLeadingZeros(toId - fromId);
  }

  long fromId() {
    return fromId;
  }

  long toId() {
    return toId;
  }

  long bytes() {
    Longs built = slots;
    return built == null ? 0 : built.bytes();
  }

  /** Takes a place in the key, or −1 for none. Every call must mean the same column. */
  Span span(int column, Sight sight) {
    Span known = column < 0 ? Span.ALL : span;
    if (known == null) {
      Field field = sight.shape.keyFields()[column];
      LongSummaryStatistics words = new LongSummaryStatistics();
      RowSender sender =
          new RowSender(
              sight.shape,
              new Field[] {field},
              toId - fromId,
              batch -> Arrays.stream(batch.column(0).words(), 0, batch.size()).forEach(words));
      for (Chunk chunk : sight.chunks.between(fromId, toId)) {
        Extremes extremes = field.type().kind().isOrderedByWord() ? chunk.extremes(field) : null;
        if (extremes == null) {
          sender.addLive(chunk, chunk.rowsBefore(fromId), chunk.rowsBefore(toId), sight.stamp);
        } else {
          words.accept(extremes.min().word());
          words.accept(extremes.max().word());
        }
      }
      sender.flush();
      known = new Span(words.getMin(), words.getMax());
      span = known;
    }
    return known;
  }

  /** Null until it is built. */
  @Nullable Longs slotsIfBuilt() {
    return slots;
  }

  synchronized Longs build(Sight sight, Allowance memory) {
    Longs known = slots;
    if (known != null) {
      return known;
    }
    long rows = sight.chunks.countStored(fromId, toId);
    Longs built = memory.longs(Math.toIntExact(rows + rows / 2 + 1));
    for (Chunk chunk : sight.chunks.between(fromId, toId)) {
      sight.hasher.hashAll(
          chunk,
          chunk.rowsBefore(fromId),
          chunk.rowsBefore(toId),
          sight.stamp,
          (keys, hashes) -> {
            for (int row = 0; row < keys.size(); row++) {
              add(built, hashes[row], keys.weight(row));
            }
          });
    }
    slots = built;
    return built;
  }

  /** The id with this hash that passes the test, or {@link KeyIndex#NONE}. */
  long find(Longs built, long hash, LongPredicate hasKey) {
    long print = hash << placeBits;
    for (int at = home(built, hash); built.get(at) != 0; at = next(built, at)) {
      long place = built.get(at) ^ print;
      if (place >>> placeBits == 0 && hasKey.test(fromId + place - 1)) {
        return fromId + place - 1;
      }
    }
    return KeyIndex.NONE;
  }

  /** Reads where the search for a hash begins, for a {@link Prefetcher}. */
  static long touch(Longs built, long hash) {
    return built.get(home(built, hash));
  }

  private void add(Longs built, long hash, long id) {
    int at = home(built, hash);
    while (built.get(at) != 0) {
      at = next(built, at);
    }
    built.set(at, hash << placeBits | (id - fromId + 1));
  }

  private static int home(Longs built, long hash) {
    return (int) (((hash >>> Integer.SIZE) * built.length()) >>> Integer.SIZE);
  }

  private static int next(Longs built, int at) {
    return at + 1 == built.length() ? 0 : at + 1;
  }
}
