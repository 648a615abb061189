package io.serai.maintenance.window;

import com.google.common.math.LongMath;
import io.serai.core.type.Type;
import io.serai.core.value.Ordering;
import io.serai.maintenance.state.Records;
import io.serai.sql.plan.Frame;
import io.serai.sql.plan.PlanNode.SortKey;
import io.serai.sql.plan.WindowNode;
import java.util.function.IntPredicate;

/** Finds the ends of the current row's frame. */
final class Edges {
  private Edges() {}

  /** One end of a frame: the position of its first row, or the one after its last. */
  @FunctionalInterface
  interface Edge {
    long position();

    /** No later row's edge lies before this. */
    default long leastFromHere() {
      return position();
    }

    /** No earlier row's edge lies after this. */
    default long greatestUpToHere() {
      return position();
    }
  }

  static Edge of(Frame.Edge edge, boolean isEnd, WindowNode plan, Cursor cursor) {
    int after = isEnd ? 1 : 0;
    if (edge instanceof Frame.Rows rows) {
      return () -> {
        long position = LongMath.saturatedAdd(cursor.position() + after, rows.offset());
        return Math.max(0, Math.min(cursor.size(), position));
      };
    }
    Edge peers = isEnd ? cursor::peersEnd : cursor::peersStart;
    if (edge instanceof Frame.Groups groups) {
      return groups.offset() == 0
          ? peers
          : () ->
              cursor.startOfGroup(LongMath.saturatedAdd(cursor.group() + after, groups.offset()));
    }
    if (edge instanceof Frame.Range range) {
      Type type = plan.types().get(range.key());
      return new ByValue(range, type, plan.partitioning().order().get(0), isEnd, peers, cursor);
    }
    return isEnd ? cursor::size : () -> 0;
  }

  /** An end of a RANGE with an offset. As a test, it says whether a row lies beyond the edge. */
  private static final class ByValue implements Edge, IntPredicate {
    private final Frame.Range range;
    private final Ordering values;
    private final int direction;
    private final boolean nullsFirst;
    private final boolean isEnd;
    private final Edge peers;
    private final Cursor cursor;
    private long limit;

    ByValue(Frame.Range range, Type type, SortKey key, boolean isEnd, Edge peers, Cursor cursor) {
      this.range = range;
      this.values = Ordering.of(type);
      this.direction = key.descending() ? -1 : 1;
      this.nullsFirst = key.nullsFirst();
      this.isEnd = isEnd;
      this.peers = peers;
      this.cursor = cursor;
    }

    @Override
    public long position() {
      return find(0);
    }

    @Override
    public long leastFromHere() {
      return find(-range.slack());
    }

    @Override
    public long greatestUpToHere() {
      return find(range.slack());
    }

    @Override
    public boolean test(int node) {
      Records rows = cursor.records();
      if (rows.isNull(node, range.key())) {
        return !nullsFirst;
      }
      int order =
          values.compare(
              rows.word(node, range.key()), rows.heap(node), limit, rows.heap(cursor.node()));
      return order == 0 ? !isEnd : direction * Integer.signum(order) > 0;
    }

    private long find(long slack) {
      if (cursor.records().isNull(cursor.node(), range.limit())) {
        return peers.position();
      }
      long exact = cursor.records().word(cursor.node(), range.limit());
      limit = LongMath.saturatedAdd(exact, direction * slack);
      return cursor
          .rows()
          .rank(cursor.partition(), cursor.rows().firstWhere(cursor.partition(), this));
    }
  }
}
