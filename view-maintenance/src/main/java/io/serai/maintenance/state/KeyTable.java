package io.serai.maintenance.state;

import static io.serai.maintenance.state.Records.NONE;
import static io.serai.maintenance.state.StateStore.KEY_GROUPS;

import io.serai.core.column.Column;
import io.serai.core.column.Hashes;
import io.serai.core.type.Type;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.List;

/**
 * Gives each distinct key a row of {@link #records}, a batch of keys at a time. Keys are equal if
 * they have the same representation; two NULLs do.
 *
 * <p>Each key group is a chained hash table that grows by itself, so no step stops to rehash all
 * keys. A row's last slot holds its hash and the next row of its chain.
 */
public final class KeyTable {
  /** From this many keys on, lookups miss the cache. */
  private static final int UNCACHED = 1 << 11;

  /** From this many keys on, an emptied table gives its buckets back. */
  private static final int LARGE = 1 << 15;

  private static final int MOVED_AT_ONCE = 256;

  private static final long HASH_MASK = -1L << Integer.SIZE;

  private final Records records;
  private final int link;
  private final boolean isOneWord;
  private final Buckets buckets;
  private final int[] groupSizes = new int[KEY_GROUPS];
  private long[] hashes = LongArrays.EMPTY_ARRAY;
  private int size;

  /** No key of one word is greater, so a new id from a sequence needs no search. */
  private long greatestWord = Long.MIN_VALUE;

  KeyTable(List<Type> key, int slots, Space forRows, Space forBuckets) {
    this.records = new Records(key, slots + 1, forRows);
    this.link = slots;
    this.isOneWord = key.size() == 1 && !key.get(0).kind().isVariableWidth();
    this.buckets = new Buckets(forBuckets);
  }

  /** The keys and their slots. Rows are added and freed through this table alone. */
  public Records records() {
    return records;
  }

  public int size() {
    return size;
  }

  /** Writes the id of each key, or {@link Records#NONE}. */
  public void find(Column[] key, int count, int[] ids) {
    hash(key, count);
    readBuckets(count, ids);
    if (isByWord(key)) {
      long[] words = key[0].words();
      for (int row = 0; row < count; row++) {
        ids[row] = words[row] > greatestWord ? NONE : follow(ids[row], words[row]);
      }
    } else {
      for (int row = 0; row < count; row++) {
        ids[row] = follow(ids[row], key, row);
      }
    }
  }

  /** Writes the id of each key, adding those that are new. */
  public void findOrAdd(Column[] key, int count, int[] ids) {
    if (key.length == 0 && size > 0) {
      Arrays.fill(ids, 0, count, buckets.get(0));
      return;
    }
    hash(key, count);
    if (size > UNCACHED) {
      // In a loop of their own, the cache misses overlap.
      readBuckets(count, ids);
    }
    if (isByWord(key)) {
      findOrAddWords(key, count, ids);
      return;
    }
    for (int row = 0; row < count; row++) {
      int id = follow(buckets.get((int) hashes[row]), key, row);
      ids[row] = id == NONE ? add(key, row) : id;
    }
  }

  public void remove(int id) {
    long own = records.slot(id, link);
    int hash = hashOf(own);
    int before = buckets.get(hash);
    if (before == id) {
      buckets.set(hash, (int) own);
    } else {
      while ((int) records.slot(before, link) != id) {
        before = (int) records.slot(before, link);
      }
      records.setSlot(before, link, (records.slot(before, link) & HASH_MASK) | (int) own);
    }
    records.free(id);
    groupSizes[Buckets.keyGroup(hash)]--;
    size--;
  }

  /** Removes every key. Until the next {@link #remove}, ids are 1, 2, 3 and so on. */
  public void clear() {
    if (size > LARGE) {
      buckets.clear();
    }
    for (int group = 0; group < KEY_GROUPS; group++) {
      if (size <= LARGE && groupSizes[group] > 0) {
        buckets.empty(group);
      }
      groupSizes[group] = 0;
    }
    records.clear();
    size = 0;
  }

  private void findOrAddWords(Column[] key, int count, int[] ids) {
    long[] words = key[0].words();
    int id = NONE;
    for (int row = 0; row < count; row++) {
      long word = words[row];
      if (row == 0 || word != words[row - 1]) {
        id = word > greatestWord ? NONE : follow(buckets.get((int) hashes[row]), word);
        id = id == NONE ? add(key, row) : id;
      }
      ids[row] = id;
    }
  }

  private boolean isByWord(Column[] key) {
    return isOneWord && !key[0].hasNulls() && !records.hasNulls();
  }

  private void hash(Column[] key, int count) {
    hashes = LongArrays.grow(hashes, count, 0);
    if (!isOneWord) {
      Hashes.ofRows(key, count, hashes);
      return;
    }
    long[] words = key[0].words();
    for (int row = 0; row < count; row++) {
      hashes[row] = Hashes.keepingRuns(words[row]);
    }
  }

  private void readBuckets(int count, int[] firsts) {
    for (int row = 0; row < count; row++) {
      firsts[row] = buckets.get((int) hashes[row]);
    }
    records.prefetchWhole(firsts, count);
  }

  private int follow(int first, long word) {
    int id = first;
    while (id != NONE) {
      if (records.slot(id, link + 1) == word) {
        break;
      }
      id = (int) records.slot(id, link);
    }
    return id;
  }

  private int follow(int first, Column[] key, int row) {
    int hash = (int) hashes[row];
    int id = first;
    while (id != NONE) {
      long own = records.slot(id, link);
      if (hashOf(own) == hash && records.same(id, key, row)) {
        break;
      }
      id = (int) own;
    }
    return id;
  }

  private int add(Column[] key, int row) {
    int hash = (int) hashes[row];
    int group = Buckets.keyGroup(hash);
    if (buckets.isTooSmall(group, ++groupSizes[group])) {
      grow(group);
    }
    int id = records.add(key, row);
    insert(id, hash);
    size++;
    if (isOneWord) {
      greatestWord = Math.max(greatestWord, key[0].word(row));
    }
    return id;
  }

  private void insert(int id, int hash) {
    long linked = (long) hash << Integer.SIZE | buckets.get(hash);
    // As a table grows most rows stay last in their chains, and their spilled pages can stay clean.
    if (records.slot(id, link) != linked) {
      records.setSlot(id, link, linked);
    }
    buckets.set(hash, id);
  }

  private void grow(int group) {
    IntBuffer firsts = buckets.grow(group);
    int[] ids = new int[Math.min(MOVED_AT_ONCE, firsts.capacity())];
    for (int bucket = 0; bucket < firsts.capacity(); bucket += ids.length) {
      firsts.get(bucket, ids);
      for (int count = ids.length; count > 0; ) {
        count = move(ids, count);
      }
    }
  }

  /** Moves the first row of each chain, and returns how many chains go on. */
  private int move(int[] chains, int count) {
    records.prefetch(chains, count);
    int left = 0;
    for (int i = 0; i < count; i++) {
      int id = chains[i];
      if (id != NONE) {
        long own = records.slot(id, link);
        insert(id, hashOf(own));
        chains[left] = (int) own;
        left += (int) own == NONE ? 0 : 1;
      }
    }
    return left;
  }

  private static int hashOf(long link) {
    return (int) (link >>> Integer.SIZE);
  }
}
