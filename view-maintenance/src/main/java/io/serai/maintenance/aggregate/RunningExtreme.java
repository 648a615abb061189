package io.serai.maintenance.aggregate;

import static io.serai.maintenance.state.Records.NONE;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.maintenance.state.Records;
import io.serai.maintenance.state.StateStore;
import java.util.List;

/** {@code min} or {@code max} of rows that are never taken away: the best value so far. */
final class RunningExtreme implements Accumulator {
  private final Argument argument;
  private final Preference preference;
  private final Records groups;
  private final int slot;
  private final Records best;

  RunningExtreme(
      Argument argument, Preference preference, Records groups, int slot, StateStore state) {
    this.argument = argument;
    this.preference = preference;
    this.groups = groups;
    this.slot = slot;
    this.best = state.records(List.of(argument.type()), 0);
  }

  @Override
  public void add(Grouping grouping, Batch rows) {
    Column values = argument.in(rows);
    Column[] asRow = {values};
    for (int row = 0; row < rows.size(); row++) {
      int held = (int) groups.slot(grouping.groupOfRow(row), slot);
      if (!values.isNull(row) && (held == NONE || beats(values, row, held))) {
        if (held != NONE) {
          best.free(held);
        }
        groups.setSlot(grouping.groupOfRow(row), slot, best.add(asRow, row));
      }
    }
  }

  @Override
  public void appendResult(int group, Column out) {
    int held = (int) groups.slot(group, slot);
    if (held == NONE) {
      out.appendNull();
    } else {
      out.append(best.word(held, 0), best.heap(held));
    }
  }

  private boolean beats(Column values, int row, int held) {
    return preference.prefers(values.word(row), values.heap(), best.word(held, 0), best.heap(held));
  }
}
