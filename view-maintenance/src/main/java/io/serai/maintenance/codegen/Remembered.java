package io.serai.maintenance.codegen;

import io.serai.core.column.Column;
import io.serai.core.type.Type;
import it.unimi.dsi.fastutil.longs.LongArrays;

/**
 * One of several uses of a slow expression, in different branches. It is computed only for the rows
 * that no earlier use has had.
 */
final class Remembered extends Vector {
  private final Vector value;
  private final Memory memory;
  private final Rows missing = new Rows();

  /** What the uses of one expression share. */
  static final class Memory {
    private final Column values;

    /** For each row, the number of the last batch in which it was computed. */
    private long[] computedIn = LongArrays.EMPTY_ARRAY;

    private long batch;

    Memory(Type type) {
      this.values = new Column(type);
    }
  }

  /** No later vector may rely on the value's operands, which see only the missing rows. */
  Remembered(Vector value, Memory memory) {
    super(memory.values);
    this.value = value;
    this.memory = memory;
  }

  @Override
  Column evaluate(Frame frame, Rows rows) {
    long batch = frame.batchNumber();
    if (memory.batch != batch) {
      memory.batch = batch;
      memory.computedIn = LongArrays.grow(memory.computedIn, frame.size(), 0);
      result.reset(frame.size());
    }
    int[] positions = missing.reserve(rows.count());
    int count = 0;
    for (int i = 0; i < rows.count(); i++) {
      int row = rows.get(i);
      positions[count] = row;
      count += memory.computedIn[row] == batch ? 0 : 1;
      memory.computedIn[row] = batch;
    }
    if (count > 0) {
      take(value, value.evaluate(frame, missing.first(count)), missing);
    }
    return result;
  }
}
