package io.serai.sql.function.number;

import com.google.common.math.LongMath;
import io.serai.core.error.SqlState;
import io.serai.sql.function.Sql;

/** The counts of OFFSET and LIMIT. */
public final class RowCounts {
  private RowCounts() {}

  @Sql(value = ".row_offset(bigint) bigint", canFail = true)
  public static long offset(long offset) {
    if (offset < 0) {
      throw SqlState.INVALID_ROW_COUNT_IN_RESULT_OFFSET_CLAUSE.error("OFFSET must not be negative");
    }
    return offset;
  }

  /** The number of the last row that is kept; 0 if none is. */
  @Sql(value = ".last_row(bigint, bigint) bigint", canFail = true)
  public static long last(long offset, long limit) {
    if (limit < 0) {
      throw SqlState.INVALID_ROW_COUNT_IN_LIMIT_CLAUSE.error("LIMIT must not be negative");
    }
    return limit == 0 ? 0 : LongMath.saturatedAdd(offset, limit);
  }
}
