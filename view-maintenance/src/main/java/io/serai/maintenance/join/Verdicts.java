package io.serai.maintenance.join;

import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.column.Column;
import io.serai.sql.plan.Match;
import io.serai.sql.plan.Match.Shown;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrays;

/** Sends the rows of one side as they are shown by themselves, given which have a match. */
final class Verdicts {
  private final Shown shown;
  private final BatchSink output;
  private final Batch out;

  /** Where the side's columns lie in the output. The others are NULL, or the mark. */
  private final int offset;

  private final int width;
  private int[] chosen = IntArrays.EMPTY_ARRAY;
  private long[] noMatches = LongArrays.EMPTY_ARRAY;

  Verdicts(Match plan, int input, BatchSink output) {
    this.shown = plan.side(input).shown();
    this.output = output;
    this.out = Batch.of(plan.types());
    this.width = plan.side(input).rows().types().size();
    this.offset = input == Match.LEFT ? 0 : out.width() - width;
  }

  /** Sends rows, of which those have a match whose word is not zero. */
  void show(Batch rows, long[] matches) {
    send(rows, matches, false);
  }

  void showUnmatched(Batch rows) {
    noMatches = LongArrays.grow(noMatches, rows.size(), 0);
    show(rows, noMatches);
  }

  /** As {@link #show}, for rows that may have been sent with the opposite verdict. */
  void revise(Batch rows, long[] matches, boolean wereSent) {
    if (wereSent) {
      send(rows, matches, true);
    }
    show(rows, matches);
  }

  private void send(Batch rows, long[] matches, boolean retractsOpposite) {
    chosen = IntArrays.grow(chosen, rows.size(), 0);
    int count = 0;
    for (int row = 0; row < rows.size(); row++) {
      boolean isMatched = (matches[row] != 0) != retractsOpposite;
      chosen[count] = row;
      count += shown == Shown.MARKED || isMatched == (shown == Shown.MATCHED) ? 1 : 0;
    }
    if (count == 0) {
      return;
    }
    for (int i = 0; i < out.width(); i++) {
      Column column = out.column(i);
      if (i >= offset && i < offset + width) {
        column.gather(rows.column(i - offset), chosen, count);
      } else if (shown == Shown.MARKED) {
        long[] marks = column.reset(count);
        for (int row = 0; row < count; row++) {
          marks[row] = (matches[row] != 0) != retractsOpposite ? 1 : 0;
        }
      } else if (column.size() != count) {
        pad(column, count);
      }
    }
    long[] weights = out.resize(count);
    for (int i = 0; i < count; i++) {
      weights[i] = retractsOpposite ? -rows.weight(chosen[i]) : rows.weight(chosen[i]);
    }
    output.accept(out);
  }

  private static void pad(Column column, int count) {
    column.reset(count);
    for (int row = 0; row < count; row++) {
      column.setNull(row);
    }
  }
}
