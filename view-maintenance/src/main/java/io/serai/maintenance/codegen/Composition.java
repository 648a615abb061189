package io.serai.maintenance.codegen;

import io.serai.core.column.Column;
import io.serai.core.error.SeraiException;
import io.serai.core.type.Type;
import io.serai.core.value.CompositeBuilder;
import java.util.List;

/** An array or a record of its operands. */
final class Composition extends Vector {
  private final Vector[] operands;
  private final Column[] columns;
  private final CompositeBuilder builder;

  Composition(Type type, List<Vector> operands) {
    super(type);
    this.operands = operands.toArray(Vector[]::new);
    this.columns = new Column[operands.size()];
    this.builder = new CompositeBuilder(type);
  }

  @Override
  Column evaluate(Frame frame, Rows rows) {
    for (int i = 0; i < operands.length; i++) {
      columns[i] = operands[i].evaluate(frame, rows);
    }
    long[] words = result.reset(frame.size());
    for (int i = 0; i < rows.count(); i++) {
      int row = rows.get(i);
      try {
        words[row] = compose(row);
      } catch (SeraiException tooLarge) {
        frame.fail(row, tooLarge);
        result.setNull(row);
      }
    }
    return result;
  }

  private long compose(int row) {
    builder.start();
    for (int i = 0; i < operands.length; i++) {
      builder.add(columns[i], row & operands[i].mask());
    }
    return builder.finish(result.heap());
  }
}
