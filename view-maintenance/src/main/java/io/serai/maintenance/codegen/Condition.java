package io.serai.maintenance.codegen;

import java.util.List;

/** A boolean expression of which only truth matters, so that it can narrow a selection. */
interface Condition {
  /** Those of some rows that make it true, valid until it is next used. */
  Rows select(Frame frame, Rows rows);

  /** AND, which stops at false or NULL. */
  final class All implements Condition {
    private final Condition[] conditions;

    All(List<Condition> conditions) {
      this.conditions = conditions.toArray(Condition[]::new);
    }

    @Override
    public Rows select(Frame frame, Rows rows) {
      Rows left = rows;
      for (int i = 0; i < conditions.length && !left.isEmpty(); i++) {
        left = conditions[i].select(frame, left);
      }
      return left;
    }
  }

  /** OR, which tries each condition on the rows that those before it did not take. */
  final class Any implements Condition {
    private final Condition[] conditions;
    private final Rows undecided = new Rows();
    private final Rows selected = new Rows();

    Any(List<Condition> conditions) {
      this.conditions = conditions.toArray(Condition[]::new);
    }

    @Override
    public Rows select(Frame frame, Rows rows) {
      Rows left = rows;
      for (int i = 0; i < conditions.length && !left.isEmpty(); i++) {
        left = undecided.difference(left, conditions[i].select(frame, left));
      }
      return selected.difference(rows, left);
    }
  }

  /** Any boolean vector. */
  final class IsTrue implements Condition {
    private final Vector operand;
    private final Rows selected = new Rows();

    IsTrue(Vector operand) {
      this.operand = operand;
    }

    @Override
    public Rows select(Frame frame, Rows rows) {
      return selected.whereTrue(rows, operand.evaluate(frame, rows), operand.mask());
    }
  }

  /** IS NULL or IS NOT NULL, which cost nothing in a column without NULLs. */
  final class IsNull implements Condition {
    private final Vector operand;
    private final boolean wanted;
    private final Rows selected = new Rows();

    IsNull(Vector operand, boolean wanted) {
      this.operand = operand;
      this.wanted = wanted;
    }

    @Override
    public Rows select(Frame frame, Rows rows) {
      return selected.whereNull(wanted, rows, operand.evaluate(frame, rows), operand.mask());
    }
  }
}
