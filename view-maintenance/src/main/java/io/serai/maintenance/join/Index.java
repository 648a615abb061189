package io.serai.maintenance.join;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.type.Type;
import io.serai.maintenance.state.KeyTable;
import io.serai.maintenance.state.Records;
import io.serai.maintenance.state.StateStore;
import io.serai.sql.plan.SearchKey;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The rows of one operator's output by key, for every join that looks them up by that key. Rows
 * that can match nothing are left out.
 *
 * <p>State, split by the equalities of the key: weighted entries that hold the other columns. Equal
 * rows may be in several entries, whose weights add up.
 */
public abstract sealed class Index implements AutoCloseable permits ChainIndex, RangeIndex {
  /** Each has one slot, which leads to its entries. */
  final KeyTable keys;

  final List<Type> payloadTypes;
  private final int[] keyPositions;
  private final int[] payloadPositions;
  private final StateStore state;
  private final Matchable matchable;
  private int[] ids = IntArrays.EMPTY_ARRAY;

  Index(List<Type> types, SearchKey key, StateStore state) {
    List<Integer> hashed = key.equalities().stream().map(SearchKey.Part::position).toList();
    this.keyPositions = hashed.stream().mapToInt(Integer::intValue).toArray();
    this.payloadPositions =
        IntStream.range(0, types.size()).filter(i -> !hashed.contains(i)).toArray();
    this.state = state;
    this.keys = state.keyTable(hashed.stream().map(types::get).toList(), 1);
    this.payloadTypes = Arrays.stream(payloadPositions).mapToObj(types::get).toList();
    this.matchable = new Matchable(types, key);
  }

  /** Takes the store over. */
  public static Index of(List<Type> types, SearchKey key, StateStore state) {
    return key.bounds().isEmpty()
        ? new ChainIndex(types, key, state)
        : new RangeIndex(types, key, state);
  }

  public final void add(Batch changes) {
    Batch rows = matchable.of(changes);
    ids = IntArrays.grow(ids, rows.size(), 0);
    keys.findOrAdd(rows.columns(keyPositions), rows.size(), ids);
    add(ids, rows.columns(payloadPositions), rows);
  }

  /** Enters rows, whose keys have the given ids. */
  abstract void add(int[] keyIds, Column[] payload, Batch rows);

  /** Ends a step. */
  public abstract void finish();

  public final long bytes() {
    return state.bytes();
  }

  @Override
  public final void close() {
    state.close();
  }

  /**
   * Pairs each probe with the entries that it finds, until the lookup wants no more.
   *
   * @param probes a column for each part of the key
   * @param keyIds room for an id for each probe. What the lookup sends may probe this index again,
   *     so the index keeps nothing of a search.
   */
  final void find(Column[] probes, int count, int[] keyIds, Lookup lookup) {
    keys.find(Arrays.copyOf(probes, keyPositions.length), count, keyIds);
    match(keyIds, probes, count, lookup);
  }

  /** As above, given the id of each probe's key or {@link Records#NONE}. It may change the ids. */
  abstract void match(int[] keyIds, Column[] probes, int count, Lookup lookup);

  final boolean isEmpty() {
    return keys.size() == 0;
  }

  abstract Records entries();

  /** Zero for an entry that has been freed. */
  abstract long weight(int entry);

  /** The entries' column for a position of the row that is not hashed. */
  final int column(int position) {
    return Arrays.binarySearch(payloadPositions, position);
  }
}
