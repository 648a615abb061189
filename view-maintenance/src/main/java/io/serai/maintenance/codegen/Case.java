package io.serai.maintenance.codegen;

import io.serai.core.column.Column;
import io.serai.core.type.Type;
import java.util.List;

/** CASE. Each result is computed only for the rows that choose it. */
final class Case extends Vector {
  private final Branch[] branches;
  private final Rows undecided = new Rows();

  /** A WHEN and its THEN. */
  record Branch(Condition when, Vector then) {}

  /** Takes branches of which the last holds for every row. */
  Case(Type type, List<Branch> branches) {
    super(type);
    this.branches = branches.toArray(Branch[]::new);
  }

  @Override
  Column evaluate(Frame frame, Rows rows) {
    result.reset(frame.size());
    Rows left = rows;
    for (int i = 0; !left.isEmpty(); i++) {
      Rows chosen = branches[i].when.select(frame, left);
      if (!chosen.isEmpty()) {
        take(branches[i].then, branches[i].then.evaluate(frame, chosen), chosen);
      }
      if (chosen.count() == left.count()) {
        break;
      }
      left = undecided.difference(left, chosen);
    }
    return result;
  }
}
