package io.serai.maintenance.codegen;

import io.serai.core.column.Column;

/** A value or, for the rows in which that raises an error, a substitute. */
final class Attempt extends Vector {
  private final Vector value;
  private final Vector substitute;
  private final Frame own = new Frame();
  private final Rows failed = new Rows();
  private final Rows others = new Rows();

  /** The value must share nothing with other vectors, which would miss its errors. */
  Attempt(Vector value, Vector substitute) {
    super(substitute.type());
    this.value = value;
    this.substitute = substitute;
  }

  @Override
  Column evaluate(Frame frame, Rows rows) {
    own.startBeside(frame);
    Column values = value.evaluate(own, rows);
    int[] positions = failed.reserve(rows.count());
    int count = 0;
    for (int i = 0; i < rows.count(); i++) {
      positions[count] = rows.get(i);
      count += own.hasFailed(rows.get(i)) ? 1 : 0;
    }
    result.reset(frame.size());
    take(value, values, others.difference(rows, failed.first(count)));
    if (count > 0) {
      take(substitute, substitute.evaluate(frame, failed), failed);
    }
    return result;
  }
}
