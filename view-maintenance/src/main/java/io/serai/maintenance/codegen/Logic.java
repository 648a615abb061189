package io.serai.maintenance.codegen;

import io.serai.core.column.Column;
import io.serai.core.type.Type;
import java.util.List;

/** The boolean forms as values, in SQL's three-valued logic. */
final class Logic {
  private Logic() {}

  /** AND or OR. An operand sees only the rows that those before it have left open. */
  static final class Connective extends Vector {
    private final long decisive;
    private final Vector[] operands;
    private final Rows open = new Rows();
    private boolean[] unknown = {};

    /** Takes the value of an operand that settles the result: false for AND, true for OR. */
    Connective(boolean decisive, List<Vector> operands) {
      super(Type.BOOLEAN);
      this.decisive = decisive ? 1 : 0;
      this.operands = operands.toArray(Vector[]::new);
    }

    @Override
    Column evaluate(Frame frame, Rows rows) {
      long[] words = result.reset(frame.size());
      if (unknown.length < words.length) {
        unknown = new boolean[words.length];
      }
      for (int i = 0; i < rows.count(); i++) {
        words[rows.get(i)] = decisive;
        unknown[rows.get(i)] = false;
      }
      Rows left = rows;
      for (int i = 0; i < operands.length && !left.isEmpty(); i++) {
        left = leftOpen(operands[i].evaluate(frame, left), operands[i].mask(), left);
      }
      for (int i = 0; i < left.count(); i++) {
        words[left.get(i)] = decisive ^ 1;
        if (unknown[left.get(i)]) {
          result.setNull(left.get(i));
        }
      }
      return result;
    }

    private Rows leftOpen(Column values, int mask, Rows rows) {
      int[] kept = open.reserve(rows.count());
      int count = 0;
      for (int i = 0; i < rows.count(); i++) {
        int row = rows.get(i);
        boolean isNull = values.isNull(row & mask);
        unknown[row] |= isNull;
        kept[count] = row;
        count += isNull ? 1 : (int) (values.word(row & mask) ^ decisive);
      }
      return open.first(count);
    }
  }

  /** NOT. */
  static final class Not extends Vector {
    private final Vector operand;

    Not(Vector operand) {
      super(Type.BOOLEAN);
      this.operand = operand;
    }

    @Override
    Column evaluate(Frame frame, Rows rows) {
      Column values = operand.evaluate(frame, rows);
      int mask = operand.mask();
      long[] words = result.reset(frame.size());
      for (int i = 0; i < rows.count(); i++) {
        words[rows.get(i)] = values.word(rows.get(i) & mask) ^ 1;
      }
      takeNulls(values, mask, rows);
      return result;
    }
  }

  /** IS NULL. */
  static final class IsNull extends Vector {
    private final Vector operand;

    IsNull(Vector operand) {
      super(Type.BOOLEAN);
      this.operand = operand;
    }

    @Override
    Column evaluate(Frame frame, Rows rows) {
      Column values = operand.evaluate(frame, rows);
      int mask = operand.mask();
      long[] words = result.reset(frame.size());
      for (int i = 0; i < rows.count(); i++) {
        words[rows.get(i)] = values.isNull(rows.get(i) & mask) ? 1 : 0;
      }
      return result;
    }
  }
}
