package io.serai.maintenance.join;

import static io.serai.maintenance.state.Records.NONE;

import io.serai.core.column.Batch;
import io.serai.core.type.Type;
import io.serai.maintenance.operator.OperatorContext;
import io.serai.maintenance.state.KeyTable;
import io.serai.maintenance.state.Records;
import io.serai.sql.plan.Match;
import io.serai.sql.plan.Term;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One count for all rows of a key: the weight of the other side's rows with that key. The rows
 * themselves are in the shared index, and are visited only when their count crosses zero.
 */
final class KeyCounts extends MatchCounts {
  private final KeyTable keys;
  private final int[] ownKey;
  private final int[] otherKey;
  private final Matchable otherMatchable;

  /** Keys, each followed by whether it has a match. */
  private final Batch judged;

  private final int[] rowColumns;
  private final Lookup rowsOfKeys;
  private int[] ids = IntArrays.EMPTY_ARRAY;

  KeyCounts(Match plan, int input, Indexes indexes, OperatorContext context) {
    super(plan, input, context);
    Match.Side own = plan.side(input);
    Match.Side other = plan.side(Match.other(input));
    List<Type> rowTypes = own.rows().types();
    List<Type> types = new ArrayList<>(own.key().positions().stream().map(rowTypes::get).toList());
    int width = types.size();
    this.keys = context.state().keyTable(List.copyOf(types), 1);
    this.ownKey = own.key().positions().stream().mapToInt(Integer::intValue).toArray();
    this.otherKey = other.key().positions().stream().mapToInt(Integer::intValue).toArray();
    this.otherMatchable = new Matchable(other.rows().types(), other.key());
    types.add(Type.BOOLEAN);
    this.judged = Batch.of(types);
    types.addAll(rowTypes);
    this.rowColumns = IntStream.rangeClosed(1, rowTypes.size()).toArray();
    Term.Probe probe =
        new Term.Probe(
            input,
            own.key(),
            IntStream.range(0, width).boxed().toList(),
            List.of(),
            IntStream.range(width, types.size()).boxed().toList());
    this.rowsOfKeys = new Lookup(probe, types, indexes, context, this::sendRows, null);
  }

  @Override
  void add(Batch rows) {
    ids = IntArrays.grow(ids, rows.size(), 0);
    if (isWaiting) {
      verdicts.showUnmatched(matchable.others(rows));
      Batch waiting = matchable.of(rows);
      keys.findOrAdd(waiting.columns(ownKey), waiting.size(), ids);
      for (int row = 0; row < waiting.size(); row++) {
        list(ids[row]);
      }
      return;
    }
    keys.find(rows.columns(ownKey), rows.size(), ids);
    scratch = LongArrays.grow(scratch, rows.size(), 0);
    for (int row = 0; row < rows.size(); row++) {
      scratch[row] = ids[row] != NONE && isShownAsMatched(ids[row]) ? 1 : 0;
    }
    verdicts.show(rows, scratch);
  }

  /** Takes a change of the other side. */
  void count(Batch changes) {
    Batch rows = otherMatchable.of(changes);
    ids = IntArrays.grow(ids, rows.size(), 0);
    keys.findOrAdd(rows.columns(otherKey), rows.size(), ids);
    for (int row = 0; row < rows.size(); row++) {
      addMatches(ids[row], rows.weight(row));
    }
  }

  @Override
  Records tallies() {
    return keys.records();
  }

  @Override
  int tallySlot() {
    return 0;
  }

  @Override
  void send(int[] due, int count) {
    Arrays.fill(keys.records().read(due, count, judged), 0, count, 1);
    long[] matched = judged.column(ownKey.length).reset(count);
    for (int i = 0; i < count; i++) {
      matched[i] = hasMatch(due[i]) ? 1 : 0;
    }
    rowsOfKeys.accept(judged);
  }

  @Override
  void release(int id) {
    keys.remove(id);
  }

  /** Takes rows, each after its verdict. */
  private void sendRows(Batch found) {
    verdicts.revise(found.select(rowColumns), found.column(0).words(), !isWaiting);
  }
}
