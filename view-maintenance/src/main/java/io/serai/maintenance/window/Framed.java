package io.serai.maintenance.window;

import com.google.common.math.LongMath;
import io.serai.core.column.Column;
import io.serai.maintenance.window.Edges.Edge;
import io.serai.sql.plan.Frame;
import io.serai.sql.plan.WindowNode;
import java.util.function.LongPredicate;

/**
 * A function over a frame.
 *
 * <p>A row is <i>near</i> a change that lies between it and a bounded edge of its frame, and is
 * then computed again. Other rows see the change only through an unbounded edge. Their frames are
 * nested and differ from the old ones by the same rows, so those whose results have changed are the
 * ones closest to it, and a search finds where they end.
 */
final class Framed implements WindowFunction {
  private final FrameFunction function;
  private final Frame frame;
  private final Cursor cursor;
  private final Edge start;
  private final Edge end;
  private final boolean startsUnbounded;
  private final boolean endsUnbounded;
  private final boolean isSharedByPeers;
  private final boolean isNested;
  private final Runs runs = new Runs();

  Framed(FrameFunction function, Frame frame, WindowNode plan, Cursor cursor) {
    this.function = function;
    this.frame = frame;
    this.cursor = cursor;
    this.start = Edges.of(frame.start(), false, plan, cursor);
    this.end = Edges.of(frame.end(), true, plan, cursor);
    this.startsUnbounded = frame.start().equals(Frame.UNBOUNDED);
    this.endsUnbounded = frame.end().equals(Frame.UNBOUNDED);
    this.isSharedByPeers = frame.isSharedByPeers();
    this.isNested = frame.growsSteadily();
  }

  @Override
  public void open() {
    function.open();
  }

  @Override
  public void close() {
    function.close();
  }

  @Override
  public void appendResult(Column out) {
    long from = start.position();
    long to = end.position();
    if (frame.exclusion() == Frame.Exclusion.NO_OTHERS) {
      runs.set(0, from, to);
    } else {
      boolean ofPeers = frame.exclusion() != Frame.Exclusion.CURRENT_ROW;
      runs.set(0, from, Math.min(to, ofPeers ? cursor.peersStart() : cursor.position()));
      if (frame.exclusion() == Frame.Exclusion.TIES) {
        runs.set(1, Math.max(from, cursor.position()), Math.min(to, cursor.end()));
      }
      runs.set(2, Math.max(from, ofPeers ? cursor.peersEnd() : cursor.end()), to);
    }
    function.appendResult(runs, out);
  }

  @Override
  public void markChanged(Gap gap, Marks marks) {
    if (frame.equals(Frame.PARTITION) && function.isOfFrameAlone()) {
      marks.markAlike(gap.from, gap.to);
      return;
    }
    long margin = function.margin();
    long farFrom =
        gap.followsChange()
            ? firstFrom(gap.from, gap.to, at -> leastReach(at) - margin >= gap.changeBefore)
            : gap.from;
    long farTo =
        gap.precedesChange()
            ? afterLast(farFrom, gap.to, at -> greatestReach(at) <= gap.changeAfter - margin)
            : gap.to;
    markNear(gap.from, farFrom, marks);
    markNear(farTo, gap.to, marks);
    boolean seesBefore = startsUnbounded && gap.followsChange();
    boolean seesAfter = endsUnbounded && gap.precedesChange();
    if ((seesBefore || seesAfter) && !(isNested && function.settles())) {
      markNear(farFrom, farTo, marks);
    } else if (seesBefore) {
      marks.mark(farFrom, firstFrom(farFrom, farTo, marks::isUnchanged));
    } else if (seesAfter) {
      marks.mark(afterLast(farFrom, farTo, marks::isUnchanged), farTo);
    }
  }

  private void markNear(long from, long to, Marks marks) {
    if (!isSharedByPeers || !function.isOfFrameAlone()) {
      marks.mark(from, to);
      return;
    }
    for (long first = from, next; first < to; first = next) {
      cursor.moveTo(first);
      next = Math.min(to, cursor.peersEnd());
      marks.markAlike(first, next);
    }
  }

  /** The least of a row's position and its bounded edges. */
  private long leastReach(long position) {
    cursor.moveTo(position);
    long least = startsUnbounded ? position : Math.min(position, start.leastFromHere());
    return endsUnbounded ? least : Math.min(least, end.leastFromHere());
  }

  private long greatestReach(long position) {
    cursor.moveTo(position);
    long greatest = endsUnbounded ? position + 1 : Math.max(position + 1, end.greatestUpToHere());
    return startsUnbounded ? greatest : Math.max(greatest, start.greatestUpToHere());
  }

  /** The position after the last one that passes a test, which all earlier ones would pass too. */
  private static long afterLast(long from, long to, LongPredicate test) {
    return -firstFrom(-to, -from, mirrored -> test.test(-mirrored - 1));
  }

  /**
   * The first position that passes a test, which all later ones would pass too, or {@code to}. The
   * work is logarithmic in its distance from {@code from}.
   */
  private static long firstFrom(long from, long to, LongPredicate test) {
    long low = from;
    long high = to;
    for (long step = 1; low < high; step = LongMath.saturatedMultiply(step, 2)) {
      long probe = low + Math.min(step - 1, (high - low) / 2);
      if (test.test(probe)) {
        high = probe;
      } else {
        low = probe + 1;
      }
    }
    return high;
  }
}
