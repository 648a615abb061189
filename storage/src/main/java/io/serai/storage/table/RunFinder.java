package io.serai.storage.table;

import static io.serai.storage.table.KeyIndex.NONE;

import io.serai.core.column.Column;
import io.serai.core.memory.Longs;
import java.util.function.LongPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Searches the {@link KeyRun}s of an index, the latest first. Keys tend to come in the order of a
 * sequence or of time, so the spans of one column rule out most runs, which are then never built.
 */
final class RunFinder {
  private final RowIndex index;
  private final KeyRun[] runs;
  private final IndexHandover handover;

  /** As far as they have been needed. Of two threads' answers, either will do. */
  private final KeyRun.@Nullable Span[] spans;

  private final Supplier<KeyRun.Sight> sight;

  /** Which of the key's columns the spans are of, or −1. */
  private final int spanned;

  RunFinder(RowIndex index, Supplier<KeyRun.Sight> sight) {
    this.index = index;
    this.runs = index.runs().toArray(KeyRun[]::new);
    this.spans = new KeyRun.Span[runs.length];
    this.sight = sight;
    this.handover = index.handover();
    this.spanned = index.spannedColumn(sight.get().shape());
  }

  /**
   * The id with a key, or {@link KeyIndex#NONE}.
   *
   * @param hasKey must refuse rows that have been removed
   */
  long find(long hash, Column[] key, int row, LongPredicate hasKey) {
    return findBy(hash, spannedOf(key), row, hasKey);
  }

  /** Takes only the spanned column, whose place in a bag's key differs from shape to shape. */
  long findBy(long hash, @Nullable Column values, int row, LongPredicate hasKey) {
    IndexHandover.Pending pending = handover.pending();
    if (pending != null) {
      return pending.find(hash, values, row, hasKey);
    }
    long id = NONE;
    for (int i = runs.length - 1; i >= 0 && id == NONE; i--) {
      if (mayHold(i, values, row)) {
        Longs slots = runs[i].slotsIfBuilt();
        id =
            runs[i].find(
                slots == null ? runs[i].build(sight.get(), index.memory()) : slots, hash, hasKey);
      }
    }
    return id;
  }

  /** Reads where each search for a key begins, for a {@link Prefetcher}. */
  long touch(long hash, Column[] key, int row) {
    return touchBy(hash, spannedOf(key), row);
  }

  long touchBy(long hash, @Nullable Column values, int row) {
    IndexHandover.Pending pending = handover.pending();
    if (pending != null) {
      return pending.touch(hash, values, row);
    }
    long read = 0;
    for (int i = 0; i < runs.length; i++) {
      Longs slots = mayHold(i, values, row) ? runs[i].slotsIfBuilt() : null;
      read += slots == null ? 0 : KeyRun.touch(slots, hash);
    }
    return read;
  }

  private KeyRun.Span span(int run) {
    KeyRun.Span span = spans[run];
    if (span == null) {
      span = runs[run].span(spanned, sight.get());
      spans[run] = span;
    }
    return span;
  }

  private @Nullable Column spannedOf(Column[] key) {
    return spanned < 0 ? null : key[spanned];
  }

  private boolean mayHold(int run, @Nullable Column values, int row) {
    return values == null || span(run).holds(values, row);
  }
}
