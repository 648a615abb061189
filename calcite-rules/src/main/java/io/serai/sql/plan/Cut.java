package io.serai.sql.plan;

import com.google.common.math.LongMath;
import org.jspecify.annotations.Nullable;

/** The part of an order that is kept: {@code limit} units after the first {@code offset}. */
public record Cut(long offset, @Nullable Long limit, Unit unit) {
  public static final Cut FIRST_ROW = new Cut(0, 1L, Unit.ROWS);

  /** What is counted. Peers are rows with equal sort keys. */
  public enum Unit {
    ROWS,
    /** Rows, and the peers of the last one besides. */
    ROWS_WITH_TIES,
    PEER_GROUPS
  }

  /** The number of units up to the last one that is kept. */
  public long end() {
    return limit == null ? Long.MAX_VALUE : LongMath.saturatedAdd(offset, limit);
  }

  /** Whether the order among peers decides which of them are kept. */
  public boolean splitsPeers() {
    return unit == Unit.ROWS || (unit == Unit.ROWS_WITH_TIES && offset > 0);
  }
}
