package io.serai.maintenance.kept;

import io.serai.maintenance.timeline.UnkeptChanges;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The journal's part for one table. Of a change that it forgets, it keeps the number a while. */
final class Track {
  private final Deque<Change> changes = new ArrayDeque<>();

  /** The timestamp and then the number of each transaction that has been forgotten. */
  private final LongArrayList forgotten = new LongArrayList();

  private long completeAfter;
  private long bytes;

  void add(Change change) {
    changes.add(change);
    bytes += change.bytes();
  }

  void lose(long timestamp, long transaction) {
    while (!changes.isEmpty()) {
      forgetOldest();
    }
    forget(timestamp, transaction);
  }

  /** The timestamp of the oldest change whose rows it holds; null if it holds none. */
  @Nullable Long oldest() {
    return changes.isEmpty() ? null : changes.getFirst().timestamp();
  }

  void forgetOldest() {
    Change oldest = changes.remove();
    bytes -= oldest.bytes();
    forget(oldest.timestamp(), oldest.transaction());
  }

  void dropNumbersBefore(long timestamp) {
    int end = 0;
    while (end < forgotten.size() && forgotten.getLong(end) < timestamp) {
      end += 2;
    }
    forgotten.removeElements(0, end);
  }

  long bytes() {
    return bytes;
  }

  boolean isCompleteAfter(long timestamp) {
    return completeAfter <= timestamp;
  }

  boolean hasForgottenAny(LongPredicate transaction) {
    for (int i = 1; i < forgotten.size(); i += 2) {
      if (transaction.test(forgotten.getLong(i))) {
        return true;
      }
    }
    return false;
  }

  List<Change> changes(Predicate<Change> wanted) {
    return changes.stream().filter(wanted).toList();
  }

  private void forget(long timestamp, long transaction) {
    completeAfter = timestamp;
    if (transaction != UnkeptChanges.EARLIER_THAN_ANY_SNAPSHOT
        && (forgotten.isEmpty() || forgotten.topLong() != transaction)) {
      forgotten.add(timestamp);
      forgotten.add(transaction);
    }
  }
}
