package io.serai.maintenance.demand;

import java.util.ArrayList;
import java.util.List;

/**
 * Any old row may lead to a changed one, so a recursion needs them all. It is run afresh before and
 * after the change, since one that does not end has no rows from which a step could go on.
 */
final class RecursionRule implements Rule {
  @Override
  public Supply change(Part part, List<Rows> changes, Round round) {
    List<Rows> old = round.tasks().map(part.inputs(), input -> round.fetch(input, Wanted.ALL));
    List<Rows> current = new ArrayList<>();
    for (int i = 0; i < old.size(); i++) {
      current.add(round.space().net(part.input(i).types(), old.get(i).plus(changes.get(i))));
    }
    Supply before = round.space().evaluate(part.node(), old, round::removeError);
    return before.negated().plus(round.space().evaluate(part.node(), current, round::addError));
  }

  @Override
  public Supply old(Part part, Wanted wanted, Round round) {
    List<Supply> inputs =
        part.inputs().stream().map(input -> round.old(input, Wanted.ALL)).toList();
    return round.space().evaluate(part.node(), inputs, round.oldErrors(part));
  }

  @Override
  public boolean canFail() {
    return true;
  }
}
