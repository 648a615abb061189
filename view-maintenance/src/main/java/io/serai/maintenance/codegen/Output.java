package io.serai.maintenance.codegen;

import io.serai.core.column.Column;
import io.serai.core.type.Type;
import java.util.Arrays;

/** One column of a program's result. */
final class Output {
  private final Vector vector;
  private final boolean shareable;
  private final Column packed;
  private Column computed;

  Output(Vector vector, Type type) {
    this.vector = vector;
    this.shareable = !vector.isConstant() && vector.type().equals(type);
    this.packed = new Column(type);
    this.computed = packed;
  }

  Type type() {
    return packed.type();
  }

  void compute(Frame frame, Rows rows) {
    computed = vector.evaluate(frame, rows);
  }

  /**
   * The computed values of the rows, without gaps. Long values stay in the heap where they lie.
   *
   * @param complete whether the rows are the whole batch
   */
  Column pack(Packing rows, boolean complete) {
    if (complete && shareable) {
      return computed;
    }
    if (vector.isConstant()) {
      Arrays.fill(packed.reset(rows.count(), computed.heap()), 0, rows.count(), computed.word(0));
      for (int row = 0; computed.isNull(0) && row < rows.count(); row++) {
        packed.setNull(row);
      }
    } else {
      rows.pack(computed, packed);
    }
    return packed;
  }
}
