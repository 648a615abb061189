package io.serai.sql.plan;

import io.serai.core.column.Batch;
import io.serai.core.table.Layout;
import io.serai.core.type.Type;
import io.serai.core.value.Dates;
import java.time.Instant;
import java.util.List;

/** The table from which views read {@code now()}. Its one row is updated as time passes. */
public final class Clock {
  public static final long RELATION = Long.MAX_VALUE;
  public static final Layout LAYOUT = Layout.bag(List.of(Type.TIMESTAMPTZ));

  private Clock() {}

  /** What the table holds at a moment. */
  public static Batch at(Instant now) {
    Batch row = Batch.of(LAYOUT.types());
    row.column(0).append(Dates.of(now));
    row.endRow(1);
    return row;
  }
}
