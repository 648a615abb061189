package io.serai.maintenance.timeline;

import io.serai.core.column.Batch;
import io.serai.core.value.Value;
import java.util.List;

/**
 * Takes the changes of tables that the warehouse does not hold, in their order. Each names the
 * source's transaction, or is {@link #EARLIER_THAN_ANY_SNAPSHOT}.
 */
public interface UnkeptChanges {
  /** For what every later snapshot of the source includes, such as a rewrite that was noticed. */
  long EARLIER_THAN_ANY_SNAPSHOT = 0;

  /** Takes over rows that came or, with a negative weight, went. They may lack unused columns. */
  void rows(long table, long transaction, List<Integer> columnIds, Batch rows);

  /** Says what the existing rows hold in a new column. */
  void addColumn(long table, int columnId, Value fill);

  void truncate(long table, long transaction);

  /** The table has changed, and nobody knows how. */
  void lose(long table, long transaction);
}
