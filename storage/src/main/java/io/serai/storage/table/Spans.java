package io.serai.storage.table;

import io.serai.core.column.Column;
import io.serai.core.table.Seek;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;

/** The stretches of some runs that a seek asks for, each of which is used up from one end. */
final class Spans {
  private final KeyOrder order;
  private final Column[] prefixes;
  private final Bounds nextColumn;
  private final boolean backward;
  private final List<SortedRun> runs = new ArrayList<>();
  private final IntArrayList starts = new IntArrayList();
  private final IntArrayList ends = new IntArrayList();
  private final SortedEntries.Cursor cursor = new SortedEntries.Cursor();
  private final SortedEntries.Cursor other = new SortedEntries.Cursor();
  private long entries;

  /** Takes the bounds of the column after the prefix. */
  Spans(List<SortedRun> cover, KeyOrder order, Seek seek, Bounds nextColumn) {
    this.order = order;
    this.prefixes = seek.prefixes().columns();
    this.nextColumn = nextColumn;
    this.backward = seek.walk() != null && seek.walk().backward();
    int[] sorted = order.sort(prefixes, seek.prefixes().size(), false);
    for (SortedRun run : cover) {
      int from = 0;
      // The prefixes rise, so each search starts where the last one ended, and a repeat finds none.
      for (int i = 0; i < sorted.length && from < run.size(); i++) {
        from = add(run, from, sorted[i]);
      }
    }
  }

  int count() {
    return runs.size();
  }

  /** How many entries there were in all. */
  long entries() {
    return entries;
  }

  boolean isUsedUp(int span) {
    return starts.getInt(span) == ends.getInt(span);
  }

  /** The entry that comes next. */
  int head(int span) {
    return backward ? ends.getInt(span) - 1 : starts.getInt(span);
  }

  /** Passes the next entry, and gives the id of its row. */
  long take(int span) {
    int entry = head(span);
    if (backward) {
      ends.set(span, entry);
    } else {
      starts.set(span, entry + 1);
    }
    return runs.get(span).id(entry);
  }

  /** Compares an entry of one span's run with the head of another span, by a walk's keys. */
  int compareToHead(int span, int entry, int otherSpan, Seek.Walk walk) {
    runs.get(span).entries().seek(entry, cursor);
    runs.get(otherSpan).entries().seek(head(otherSpan), other);
    return order.compare(
        cursor.keys(), cursor.row(), other.keys(), other.row(), walk.from(), walk.to());
  }

  private int add(SortedRun run, int from, int prefix) {
    if (side(run, run.size() - 1, prefix) < 0) {
      return run.size();
    }
    if (side(run, from, prefix) > 0) {
      return from;
    }
    int start = firstWhere(from, run.size(), entry -> side(run, entry, prefix) >= 0);
    // Most spans are short, so the end is sought in doubling steps.
    int reach = 1;
    while (reach < run.size() - start && side(run, start + reach, prefix) <= 0) {
      reach *= 2;
    }
    int limit = Math.min(run.size(), start + reach);
    int end = firstWhere(start + reach / 2, limit, entry -> side(run, entry, prefix) > 0);
    if (start < end) {
      runs.add(run);
      starts.add(start);
      ends.add(end);
      entries += end - start;
    }
    return end;
  }

  /** Whether an entry comes before (−1), within (0) or after (1) the span of a prefix. */
  private int side(SortedRun run, int entry, int prefix) {
    int width = prefixes.length;
    run.entries().seek(entry, cursor);
    int side = order.compare(cursor.keys(), cursor.row(), prefixes, prefix, 0, width);
    return side != 0 || nextColumn.isEmpty()
        ? side
        : order.side(width, cursor.keys()[width], cursor.row(), nextColumn);
  }

  /** The first entry of a range that passes a test, which all later ones pass too; or its end. */
  private static int firstWhere(int from, int to, IntPredicate test) {
    int low = from;
    int high = to;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (test.test(middle)) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }
}
