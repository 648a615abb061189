package io.serai.maintenance.join;

import io.serai.core.column.Batch;
import io.serai.maintenance.operator.OperatorContext;
import io.serai.maintenance.state.LongList;
import io.serai.maintenance.state.Records;
import io.serai.sql.plan.Match;
import it.unimi.dsi.fastutil.longs.LongArrays;

/**
 * How many matches the rows of one side have, and which of their verdicts are yet to be sent.
 *
 * <p>A tally is one word of a record: a count, and two flags below it.
 */
abstract sealed class MatchCounts permits KeyCounts, RowCounts {
  static final int COUNT_SHIFT = 2;

  /** The verdict that was last sent is not the one that the count gives. */
  private static final long STALE = 1;

  private static final long LISTED = 2;

  final OperatorContext context;
  final Verdicts verdicts;
  final Matchable matchable;
  private final LongList listed;
  private final int[] due = new int[Batch.TARGET_ROWS];

  /** A value for each row of the batch at hand. */
  long[] scratch = LongArrays.EMPTY_ARRAY;

  /** Whether the other side has yet to end its first step. Until then, no verdict is known. */
  boolean isWaiting = true;

  MatchCounts(Match plan, int input, OperatorContext context) {
    this.context = context;
    this.listed = context.state().longList();
    this.verdicts = new Verdicts(plan, input, context.output());
    this.matchable = new Matchable(plan.side(input).rows().types(), plan.side(input).key());
  }

  /** Takes a change of this side. */
  abstract void add(Batch rows);

  /** The records that hold the tallies. */
  abstract Records tallies();

  abstract int tallySlot();

  /** Sends the verdict that the counts now give for the rows of some tallies. */
  abstract void send(int[] ids, int count);

  /** Is told of each listed tally that is at zero, once its verdict has been sent. */
  void release(int id) {}

  /** Sends every verdict that has changed. */
  void settle() {
    Records tallies = tallies();
    int limit = tallies.batchRows();
    int count = 0;
    for (int i = 0; i < listed.size(); i++) {
      int id = listed.getId(i);
      long tally = tallies.slot(id, tallySlot());
      tallies.setSlot(id, tallySlot(), tally & ~(STALE | LISTED));
      if (isWaiting || (tally & STALE) != 0) {
        due[count++] = id;
      }
      if (count == limit || (count > 0 && i == listed.size() - 1)) {
        context.checkIn();
        send(due, count);
        count = 0;
      }
    }
    for (int i = 0; i < listed.size(); i++) {
      if (!hasMatch(listed.getId(i))) {
        release(listed.getId(i));
      }
    }
    listed.clear();

    isWaiting = false;
  }

  /** Ends a step. */
  void finish() {
    settle();
  }

  final void addMatches(int id, long matches) {
    long before = tallies().slot(id, tallySlot());
    long after = Math.addExact(before, Math.multiplyExact(matches, 1L << COUNT_SHIFT));

    boolean isZero = after >> COUNT_SHIFT == 0;
    boolean flips = isWaiting ? isZero : isZero != (before >> COUNT_SHIFT == 0);
    tallies().setSlot(id, tallySlot(), flips ? after ^ STALE : after);
    if (flips) {
      list(id);
    }
  }

  /** Has the next {@link #settle} look at a tally. */
  final void list(int id) {
    long tally = tallies().slot(id, tallySlot());
    if ((tally & LISTED) == 0) {
      tallies().setSlot(id, tallySlot(), tally | LISTED);
      listed.add(id);
    }
  }

  final boolean hasMatch(int id) {
    return tallies().slot(id, tallySlot()) >> COUNT_SHIFT != 0;
  }

  /** The verdict that was last sent. */
  final boolean isShownAsMatched(int id) {
    return hasMatch(id) == ((tallies().slot(id, tallySlot()) & STALE) == 0);
  }
}
