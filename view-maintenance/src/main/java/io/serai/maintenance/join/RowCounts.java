package io.serai.maintenance.join;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.type.Type;
import io.serai.maintenance.operator.OperatorContext;
import io.serai.maintenance.state.Records;
import io.serai.sql.plan.Match;
import io.serai.sql.plan.SearchKey;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * One count for each row, where rows of one key differ in their matches. The rows are in an index
 * of their own, with the tally as one more column. Equal rows have equal tallies, so the index can
 * merge them as ever. It hashes a copy of the key, so that an entry holds a whole row.
 */
final class RowCounts extends MatchCounts {
  private final int width;
  private final int[] hashed;
  private final SearchKey key;
  private final Index index;
  private final int tallySlot;
  private final Column tallies = new Column(Type.BIGINT);
  private final Batch judged;

  /** The counts of the batch that is being looked up. */
  private long[] arriving = LongArrays.EMPTY_ARRAY;

  RowCounts(Match plan, int input, OperatorContext context) {
    super(plan, input, context);
    Match.Side own = plan.side(input);
    List<Type> types = new ArrayList<>(own.rows().types());
    this.width = types.size();
    this.judged = Batch.of(types);
    this.hashed = own.key().equalities().stream().mapToInt(SearchKey.Part::position).toArray();
    types.add(Type.BIGINT);
    List<SearchKey.Part> parts = new ArrayList<>();
    for (SearchKey.Part part : own.key().equalities()) {
      parts.add(new SearchKey.Part(types.size(), part.test()));
      types.add(types.get(part.position()));
    }
    parts.addAll(own.key().bounds());
    this.key = new SearchKey(parts);
    this.index = Index.of(types, key, context.state());
    this.tallySlot = index.entries().slotOf(index.column(width));
  }

  SearchKey key() {
    return key;
  }

  Index index() {
    return index;
  }

  /** Starts on a change of this side, whose matches are counted before it is added. */
  void expect(Batch rows) {
    if (!isWaiting) {
      settle();
    }
    arriving = tallies.reset(rows.size());
    Arrays.fill(arriving, 0, rows.size(), 0);
  }

  void countForRow(int row, long matches) {
    arriving[row] = Math.addExact(arriving[row], Math.multiplyExact(matches, 1L << COUNT_SHIFT));
  }

  /** While it waits, every row is due, so none is listed. */
  void countForEntry(int entry, long matches) {
    if (isWaiting) {
      index.entries().addToSlot(entry, tallySlot, Math.multiplyExact(matches, 1L << COUNT_SHIFT));
    } else {
      addMatches(entry, matches);
    }
  }

  @Override
  void add(Batch rows) {
    if (isWaiting) {
      verdicts.showUnmatched(matchable.others(rows));
    } else {
      verdicts.show(rows, arriving);
    }
    if (isWaiting || !context.isInsertOnly()) {
      Column[] columns = Arrays.copyOf(rows.columns(), width + 1 + hashed.length);
      columns[width] = tallies;
      System.arraycopy(rows.columns(hashed), 0, columns, width + 1, hashed.length);
      index.add(new Batch(columns, rows.weights(), rows.size()));
    }
  }

  @Override
  void settle() {
    for (int entry = 1; isWaiting && entry < index.entries().idLimit(); entry++) {
      if (index.weight(entry) != 0) {
        list(entry);
      }
    }
    super.settle();
  }

  @Override
  void finish() {
    super.finish();
    index.finish();
  }

  @Override
  Records tallies() {
    return index.entries();
  }

  @Override
  int tallySlot() {
    return tallySlot;
  }

  @Override
  void send(int[] due, int count) {
    for (int position = 0; position < width; position++) {
      index.entries().read(position, due, count, judged.column(position));
    }
    long[] weights = judged.resize(count);
    scratch = LongArrays.grow(scratch, count, 0);
    for (int i = 0; i < count; i++) {
      weights[i] = index.weight(due[i]);
      scratch[i] = hasMatch(due[i]) ? 1 : 0;
    }
    verdicts.revise(judged, scratch, !isWaiting);
  }
}
