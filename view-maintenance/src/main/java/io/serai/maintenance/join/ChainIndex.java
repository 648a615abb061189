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
 *
 * <p>A chain's entries lie far apart, and each write to a spilled page may cost a fault and a write
 * of the page. So consolidation only reads spilled entries, and edits them afterwards in order.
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

  private static final int MEMBERS_FETCHED_AT_ONCE = 64;

  private static final int CREDIT_FOR_REMOVAL = -3;

  /** The credit of a chain that will be consolidated at the end of the step. */
  private static final int SPENT = -1;

  /** In the place of the next entry, for one that is to be freed. */
  private static final int FREED = -1;

  private final Records entries;
  private final LongList spent;

  /** The entries of the chain that is being consolidated, from the front. */
  private final LongList members;

  /** For the first of equal members the sum of their weights, and for the others zero. */
  private final LongList sums;

  /** A hash table of places in {@link #members}, counted from 1. */
  private final LongList distinct;

  /** A spilled entry in the high half, and what is to be its next in the low half. */
  private final LongList relinks;

  private int[] newEntries = IntArrays.EMPTY_ARRAY;

  ChainIndex(List<Type> types, SearchKey key, StateStore state) {
    super(types, key, state);
    this.entries = state.records(payloadTypes, 2);
    this.spent = state.longList();
    this.members = state.longList();
    this.sums = state.longList();
    this.distinct = state.longList();
    this.relinks = state.longList();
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
    if (spent.size() == 0) {
      return;
    }
    for (int i = 0; i < spent.size(); i++) {
      consolidate(spent.getId(i));
    }
    relinks.sort();
    for (int i = 0; i < relinks.size(); i++) {
      relinkNow((int) (relinks.get(i) >> Integer.SIZE), relinks.getId(i));
    }
    spent.clear();
    members.clear();
    sums.clear();
    distinct.clear();
    relinks.clear();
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
    int credit = credit(key);
    int reach = credit != SPENT && credit <= SHORT_CHAIN ? SHORT_CHAIN : NEAR_THE_FRONT;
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
    addUpEqual(first(key));
    int first = NONE;
    int kept = 0;
    for (int at = members.size() - 1; at >= 0; at--) {
      int entry = members.getId(at);
      if (sums.get(at) == 0) {
        relink(entry, FREED);
        continue;
      }
      if (sums.get(at) != weight(entry)) {
        entries.setSlot(entry, WEIGHT, sums.get(at));
      }
      if (next(entry) != first) {
        relink(entry, first);
      }
      first = entry;
      kept++;
    }
    if (kept == 0) {
      keys.remove(key);
    } else {
      keys.records().setSlot(key, CHAIN, chain(first, kept));
    }
  }

  /** Reads a chain into {@link #members} and {@link #sums}. */
  private void addUpEqual(int first) {
    members.clear();
    for (int entry = first; entry != NONE; entry = next(entry)) {
      members.add(entry);
    }
    int length = members.size();
    sums.reset(length);
    distinct.reset(length == 0 ? 0 : HashCommon.arraySize(length, Hash.FAST_LOAD_FACTOR));
    for (int at = 0; at < length; at++) {
      if (at % MEMBERS_FETCHED_AT_ONCE == 0) {
        prefetchMembers(at, Math.min(MEMBERS_FETCHED_AT_ONCE, length - at));
      }
      int equal = firstEqual(at);
      sums.set(equal, Math.addExact(sums.get(equal), weight(members.getId(at))));
    }
  }

  private void prefetchMembers(int from, int count) {
    newEntries = IntArrays.grow(newEntries, count, 0);
    for (int i = 0; i < count; i++) {
      newEntries[i] = members.getId(from + i);
    }
    entries.prefetchWhole(newEntries, count);
    entries.prefetchSpilledValues(newEntries, count);
  }

  /** The place of the first member that equals the one at a place. */
  private int firstEqual(int place) {
    int entry = members.getId(place);
    int mask = distinct.size() - 1;
    int at = (int) entries.hash(entry) & mask;
    for (; distinct.get(at) != 0; at = at + 1 & mask) {
      int other = distinct.getId(at) - 1;
      if (entries.same(members.getId(other), entry)) {
        return other;
      }
    }
    distinct.set(at, place + 1);
    return place;
  }

  private void relink(int entry, int next) {
    if (entries.hasSpilled(entry)) {
      relinks.add((long) entry << Integer.SIZE | Integer.toUnsignedLong(next));
    } else {
      relinkNow(entry, next);
    }
  }

  private void relinkNow(int entry, int next) {
    if (next == FREED) {
      entries.free(entry);
    } else {
      entries.setSlot(entry, NEXT, next);
    }
  }
}
