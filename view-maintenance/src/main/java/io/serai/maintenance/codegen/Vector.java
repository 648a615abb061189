package io.serai.maintenance.codegen;

import io.serai.core.column.Column;
import io.serai.core.column.Words;
import io.serai.core.type.Type;
import io.serai.core.value.Value;

/** An expression that is computed for many rows at once. */
abstract class Vector {
  /** Where the vector keeps what it computes. */
  final Column result;

  Vector(Type type) {
    this(new Column(type));
  }

  Vector(Column result) {
    this.result = result;
  }

  /** A column that is valid at {@code row & mask()} for the given rows, of which there are some. */
  abstract Column evaluate(Frame frame, Rows rows);

  /** Stands for a later use of the same expression, on rows that it was already evaluated for. */
  Vector again() {
    return new Vector(type()) {
      @Override
      Column evaluate(Frame frame, Rows rows) {
        return Vector.this.result;
      }
    };
  }

  boolean isConstant() {
    return false;
  }

  /** A constant has one row, which stands for all. */
  final int mask() {
    return isConstant() ? 0 : -1;
  }

  final Type type() {
    return result.type();
  }

  /** Makes another vector's values at the rows this one's. */
  final void take(Vector source, Column values, Rows rows) {
    if (source.isConstant() && values.isNull(0)) {
      result.setNull(rows.positions(), rows.count());
      return;
    }
    int mask = source.mask();
    int[] positions = rows.positions();
    long[] from = values.words();
    long[] to = result.words();
    if (values.usesHeap()) {
      for (int i = 0; i < rows.count(); i++) {
        to[positions[i]] = Words.copy(from[positions[i] & mask], values.heap(), result.heap());
      }
    } else {
      for (int i = 0; i < rows.count(); i++) {
        to[positions[i]] = from[positions[i] & mask];
      }
    }
    takeNulls(values, mask, rows);
  }

  /** Makes the result NULL wherever a column is. */
  final void takeNulls(Column values, int mask, Rows rows) {
    for (int i = 0; values.hasNulls() && i < rows.count(); i++) {
      result.setNullIf(rows.get(i), values.nullFlag(rows.get(i) & mask));
    }
  }

  /** A column of the batch. */
  static final class Input extends Vector {
    private final int position;

    Input(int position, Type type) {
      super(type);
      this.position = position;
    }

    @Override
    Column evaluate(Frame frame, Rows rows) {
      return frame.column(position);
    }
  }

  /** A literal. */
  static final class Constant extends Vector {
    Constant(Value value) {
      super(value.type());
      value.appendTo(result);
    }

    @Override
    Column evaluate(Frame frame, Rows rows) {
      return result;
    }

    @Override
    boolean isConstant() {
      return true;
    }
  }
}
