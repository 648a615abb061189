package io.serai.maintenance.join;

import static io.serai.maintenance.state.Records.NONE;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.type.Type;
import io.serai.maintenance.state.LongList;
import io.serai.maintenance.state.Records;
import io.serai.maintenance.state.StateStore;
import io.serai.sql.plan.SearchKey;
import it.unimi.dsi.fastutil.Hash;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.List;

/**
 * An index that finds all rows of a key, in a chain.
 *
 * <p>An added row goes to the front. A removed row cancels its entry if that is near the front, and
 * otherwise becomes an entry of its own; a chain is consolidated once a quarter of it is such
 * entries. So a change costs a constant amount of work on average, however many rows share its key.
 */
final class ChainIndex extends Index {
  /** A key's slot: the credit of its chain in the high half, the first entry in the low half. */
  private static final int CHAIN = 0;

  private static final int NEXT = 0;
  private static final int WEIGHT = 1;

  /** A removed row is looked for in all of a chain this short. */
  private static final int SHORT_CHAIN = 8;

  /** In a longer chain, each step misses the cache, and seldom finds a row that is not new. */
  private static final int NEAR_THE_FRONT = 2;

  private static final int PREFETCHED = 4;

  private static final int CREDIT_FOR_REMOVAL = -3;

  /** The credit of a chain that will be consolidated at the end of the step. */
  private static final int SPENT = -1;

  private final Records entries;
  private final LongList spent;

  /** A hash table of the entries of the chain that is being consolidated. */
  private final LongList distinct;

  private int[] newEntries = IntArrays.EMPTY_ARRAY;

  ChainIndex(List<Type> types, SearchKey key, StateStore state) {
    super(types, key, state);
    this.entries = state.records(payloadTypes, 2);
    this.spent = state.longList();
    this.distinct = state.longList();
  }

  @Override
  Records entries() {
    return entries;
  }

  @Override
  long weight(int entry) {
    return entries.slot(entry, WEIGHT);
  }

  @Override
  void add(int[] ids, Column[] payload, Batch rows) {
    if (payload.length > 0 && onlyAdds(rows)) {
      newEntries = IntArrays.grow(newEntries, rows.size(), 0);
      entries.addAll(payload, rows.size(), newEntries);
      for (int row = 0; row < rows.size(); row++) {
        prepend(ids[row], newEntries[row], rows.weight(row));
      }
      return;
    }
    prefetchFronts(ids, rows);
    for (int row = 0; row < rows.size(); row++) {
      long weight = rows.weight(row);
      boolean mayMerge = weight < 0 || payload.length == 0;
      if (!(mayMerge && merge(ids[row], payload, row, weight))) {
        prepend(ids[row], entries.add(payload, row), weight);
      }
    }
  }

  @Override
  public void finish() {
    for (int i = 0; i < spent.size(); i++) {
      consolidate(spent.getId(i));
    }
    spent.clear();
    distinct.clear();
  }

  @Override
  void match(int[] ids, Column[] probes, int count, Lookup lookup) {
    // In a loop of their own, the cache misses overlap.
    for (int row = 0; row < count; row++) {
      ids[row] = ids[row] == NONE ? NONE : first(ids[row]);
    }
    entries.prefetch(ids, count);
    for (int row = 0; row < count; row++) {
      for (int entry = ids[row]; entry != NONE; entry = next(entry)) {
        if (!lookup.pair(row, entry)) {
          return;
        }
      }
    }
  }

  /** Walks the chains of the removed rows side by side, so that the cache misses overlap. */
  private void prefetchFronts(int[] ids, Batch rows) {
    newEntries = IntArrays.grow(newEntries, rows.size(), 0);
    int count = 0;
    for (int row = 0; row < rows.size(); row++) {
      newEntries[count] = first(ids[row]);
      count += rows.weight(row) < 0 && newEntries[count] != NONE ? 1 : 0;
    }
    for (int depth = 0; depth < PREFETCHED && count > 1; depth++) {
      entries.prefetch(newEntries, count);
      int left = 0;
      for (int i = 0; i < count; i++) {
        newEntries[left] = next(newEntries[i]);
        left += newEntries[left] == NONE ? 0 : 1;
      }
      count = left;
    }
  }

  private int next(int entry) {
    return (int) entries.slot(entry, NEXT);
  }

  private static boolean onlyAdds(Batch rows) {
    long signs = 0;
    for (int row = 0; row < rows.size(); row++) {
      signs |= rows.weight(row);
    }
    return signs >= 0;
  }

  private int first(int key) {
    return (int) keys.records().slot(key, CHAIN);
  }

  /** About the length of a chain, less for what has been removed from it. */
  private int credit(int key) {
    return (int) (keys.records().slot(key, CHAIN) >> Integer.SIZE);
  }

  private void prepend(int key, int entry, long weight) {
    entries.setSlot(entry, WEIGHT, weight);
    entries.setSlot(entry, NEXT, update(key, entry, weight > 0 ? 1 : CREDIT_FOR_REMOVAL));
  }

  /** Adds the weight to an equal entry near the front, if there is one. */
  private boolean merge(int key, Column[] payload, int row, long weight) {
    int before = NONE;
    int entry = first(key);
    int reach = credit(key) <= SHORT_CHAIN ? SHORT_CHAIN : NEAR_THE_FRONT;
    for (int i = 0; i < reach && entry != NONE; i++) {
      if (entries.same(entry, payload, row)) {
        long sum = entries.addToSlot(entry, WEIGHT, weight);
        if (sum == 0) {
          unlink(key, before, entry);
        } else if (sum < 0) {
          update(key, first(key), CREDIT_FOR_REMOVAL);
        }
        return true;
      }
      before = entry;
      entry = next(entry);
    }
    return false;
  }

  private void unlink(int key, int before, int entry) {
    if (before != NONE) {
      entries.setSlot(before, NEXT, next(entry));
    }
    update(key, before == NONE ? next(entry) : first(key), -1);
    entries.free(entry);
  }

  /** Returns the entry that was first. */
  private int update(int key, int first, int earned) {
    long old = keys.records().slot(key, CHAIN);
    int credit = (int) (old >> Integer.SIZE);
    if (credit != SPENT) {
      credit += earned;
      if (credit <= 0) {
        credit = SPENT;
        spent.add(key);
      }
    }
    keys.records().setSlot(key, CHAIN, chain(first, credit));
    return (int) old;
  }

  private static long chain(int first, int credit) {
    return (long) credit << Integer.SIZE | first;
  }

  private void consolidate(int key) {
    // Replacing a key's only row ends here.
    if (first(key) != NONE && next(first(key)) == NONE) {
      keys.records().setSlot(key, CHAIN, chain(first(key), 1));
      return;
    }
    int length = 0;
    for (int entry = first(key); entry != NONE; entry = next(entry)) {
      length++;
    }
    int first = NONE;
    int kept = 0;
    mergeEqual(first(key), length);
    for (int at = 0; at < distinct.size(); at++) {
      int entry = distinct.getId(at);
      if (entry != NONE && weight(entry) == 0) {
        entries.free(entry);
      } else if (entry != NONE) {
        entries.setSlot(entry, NEXT, first);
        first = entry;
        kept++;
      }
    }
    if (kept == 0) {
      keys.remove(key);
    } else {
      keys.records().setSlot(key, CHAIN, chain(first, kept));
    }
  }

  /** Takes a chain apart into {@link #distinct}, with one entry for each distinct row. */
  private void mergeEqual(int first, int length) {
    distinct.reset(length == 0 ? 0 : HashCommon.arraySize(length, Hash.FAST_LOAD_FACTOR));
    int mask = distinct.size() - 1;
    for (int entry = first; entry != NONE; ) {
      int next = next(entry);
      int at = (int) entries.hash(entry) & mask;
      while (distinct.getId(at) != NONE && !entries.same(distinct.getId(at), entry)) {
        at = at + 1 & mask;
      }
      if (distinct.getId(at) == NONE) {
        distinct.set(at, entry);
      } else {
        entries.addToSlot(distinct.getId(at), WEIGHT, weight(entry));
        entries.free(entry);
      }
      entry = next;
    }
  }
}
