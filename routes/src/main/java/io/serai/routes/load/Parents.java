package io.serai.routes.load;

import io.serai.core.column.Column;
import io.serai.core.memory.LongVector;

/**
 * The last record of a load for each main row that it upserts, since only that one's child rows are
 * to stay. It takes a pass to learn them.
 */
final class Parents {
  private final Keys keys = new Keys();
  private final LongVector lastRecords = new LongVector();
  private boolean replacesAny;

  /** Whether a row took the place of a stored one, or of an earlier one of the load. */
  boolean replacesAny() {
    return replacesAny;
  }

  void note(Column[] link, int row, long record, boolean replaces) {
    int number = keys.add(link, row);
    if (number == lastRecords.size()) {
      lastRecords.add(record);
    } else {
      lastRecords.set(number, record);
    }
    replacesAny |= replaces;
  }

  boolean has(Column[] link, int row) {
    return keys.find(link, row) != Keys.NONE;
  }

  boolean isLast(Column[] link, int row, long record) {
    int number = keys.find(link, row);
    return number == Keys.NONE || lastRecords.get(number) == record;
  }
}
