package io.serai.storage.table;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A table's rows in the order of some columns, as {@link SortedRun}s over consecutive ranges of
 * ids. All versions of the table share it, and its writer knows nothing of it: new rows have higher
 * ids, so whoever finds the runs behind adds one, and a removed row is skipped until its run is
 * merged. Merging keeps the number of runs logarithmic, up to their greatest size.
 */
final class SortedIndex {
  /** Fewer new rows than this are sorted for one version, and make no run of their own. */
  private static final int FEW_ROWS = 32;

  /** A reader leaves larger merges to {@link #tend}. */
  private static final int QUICK_MERGE_ROWS = 4096;

  /** To sort some rows takes about as long as to scan them so many times. */
  private static final int SORT_COST = 32;

  private final KeyOrder order;
  private volatile List<SortedRun> runs = List.of();

  /** How often readers have stepped over removed rows since all runs were cleared of them. */
  private final AtomicLong skipped = new AtomicLong();

  private final AtomicInteger scansInstead = new AtomicInteger();

  /** The runs below this id are being merged by {@link #tend}. Guarded by this. */
  private long reservedTo;

  SortedIndex(KeyOrder order) {
    this.order = order;
  }

  KeyOrder order() {
    return order;
  }

  /** Takes over the runs of an index that sorts alike, if they reach further. Before any use. */
  void startFrom(SortedIndex other) {
    List<SortedRun> theirs = other.runs;
    if (end(theirs) > end(runs)) {
      runs = theirs;
    }
  }

  /** Runs that have one entry for each of a version's rows, and perhaps entries for other rows. */
  List<SortedRun> cover(Version version, Runnable checkIn) {
    catchUp(version, checkIn);
    List<SortedRun> shared = runs;
    List<SortedRun> cover = new ArrayList<>(shared);
    cover.removeIf(run -> run.size() == 0 || run.fromId() >= version.idLimit());
    LongArrayList missing = droppedSince(version, shared);
    for (long id = end(shared); id < version.idLimit(); id++) {
      if (version.holds(id)) {
        missing.add(id);
      }
    }
    if (!missing.isEmpty()) {
      missing.unstableSort(null);
      cover.add(SortedRun.of(version, order, missing.toLongArray()));
    }
    return cover;
  }

  /**
   * Whether a reader should scan the table and leave the sorting to {@link #tend}, as it should
   * after a start. Once scans have cost as much as the sorting will, readers help with that.
   */
  boolean advisesScan(Version version) {
    long unsorted = version.idLimit() - end(runs);
    return unsorted > Math.max(SortedRun.MAX_ROWS, version.storedRows() / SORT_COST)
        && version.storedRows() > SortedRun.MAX_ROWS
        && scansInstead.getAndUpdate(scans -> Math.min(scans + 1, SORT_COST)) < SORT_COST;
  }

  void countSkipped(int entries) {
    if (entries > 0) {
      skipped.addAndGet(entries);
    }
  }

  /** Adds runs up to a version. Readers go on meanwhile, unless they need those same runs. */
  void catchUp(Version version, Runnable checkIn) {
    while (isBehind(version)) {
      checkIn.run();
      extend(version);
    }
  }

  /**
   * Catches up, merges, and drops the entries of removed rows once they have cost as much as that
   * will. One thread at a time may call it.
   *
   * @return whether the runs have changed
   */
  boolean tend(Version version, Runnable checkIn) {
    List<SortedRun> before = runs;
    catchUp(version, checkIn);
    List<SortedRun> settled = reserve(version);
    try {
      long entries = settled.stream().mapToLong(SortedRun::size).sum();
      boolean purges = entries > 2 * version.storedRows() || skipped.get() > entries;
      if (purges) {
        skipped.set(0);
      }
      for (List<SortedRun> group : groups(settled, SortedRun.MAX_ROWS)) {
        if (group.size() > 1 || (purges && group.get(0).removalsSeen() < version.removalCount())) {
          checkIn.run();
          replace(group, SortedRun.merge(group, version, order));
        }
      }
    } finally {
      release();
    }
    return !runs.equals(before);
  }

  private boolean isBehind(Version version) {
    return version.idLimit() - end(runs) >= FEW_ROWS;
  }

  private synchronized void extend(Version version) {
    if (!isBehind(version)) {
      return;
    }
    List<SortedRun> longer = new ArrayList<>(runs);
    longer.add(SortedRun.of(version, order, end(runs)));
    runs = List.copyOf(longer);
    int first = longer.size() - 1;
    while (first > 0
        && longer.get(first - 1).fromId() >= reservedTo
        && !longer.get(first - 1).isNewerThan(version)) {
      first--;
    }
    for (List<SortedRun> group : groups(longer.subList(first, longer.size()), QUICK_MERGE_ROWS)) {
      if (group.size() > 1) {
        replace(group, SortedRun.merge(group, version, order));
      }
    }
  }

  private synchronized List<SortedRun> reserve(Version version) {
    List<SortedRun> settled = runs.stream().takeWhile(run -> !run.isNewerThan(version)).toList();
    reservedTo = end(settled);
    return settled;
  }

  private synchronized void release() {
    reservedTo = 0;
  }

  private synchronized void replace(List<SortedRun> group, SortedRun merged) {
    List<SortedRun> changed = new ArrayList<>(runs);
    int first = Collections.indexOfSubList(changed, group);
    changed.subList(first, first + group.size()).clear();
    changed.add(first, merged);
    runs = List.copyOf(changed);
  }

  /** A run joins the later ones once they are half its size, so each row is merged few times. */
  private static List<List<SortedRun>> groups(List<SortedRun> runs, int maxRows) {
    List<List<SortedRun>> groups = new ArrayList<>();
    for (int to = runs.size(), from = to - 1; to > 0; to = from--) {
      long rows = runs.get(from).size();
      long bytes = runs.get(from).entries().bytes();
      for (; from > 0; from--) {
        SortedRun earlier = runs.get(from - 1);
        bytes += earlier.entries().bytes();
        if (earlier.size() > 2 * rows + FEW_ROWS
            || earlier.size() + rows > maxRows
            || bytes > SortedRun.MAX_BYTES) {
          break;
        }
        rows += earlier.size();
      }
      groups.add(runs.subList(from, to));
    }
    return groups;
  }

  /** The version's rows that were removed before their run was made. */
  private static LongArrayList droppedSince(Version version, List<SortedRun> runs) {
    LongArrayList ids = new LongArrayList();
    long latest = version.removalCount();
    for (SortedRun run : runs) {
      latest = Math.max(latest, run.removalsSeen());
    }
    long[] place = {version.removalCount()};
    version
        .removalsBefore()
        .readTo(
            latest,
            (hash, id) -> {
              if (id < version.idLimit() && place[0] < removalsSeenAt(id, runs)) {
                ids.add(id);
              }
              place[0]++;
            });
    return ids;
  }

  private static long removalsSeenAt(long id, List<SortedRun> runs) {
    for (int i = 0; i < runs.size(); i++) {
      if (id < runs.get(i).toId()) {
        return runs.get(i).removalsSeen();
      }
    }
    return 0;
  }

  private static long end(List<SortedRun> runs) {
    return runs.isEmpty() ? 0 : runs.get(runs.size() - 1).toId();
  }

  long bytes() {
    return runs.stream().mapToLong(run -> run.entries().bytes()).sum();
  }
}
