package io.serai.maintenance.aggregate;

import static io.serai.maintenance.state.Records.NONE;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.maintenance.state.Records;
import io.serai.maintenance.state.StateStore;
import io.serai.sql.plan.AggregateCall.Function;
import java.util.List;

/** {@code bit_and}, {@code bit_or} and {@code bit_xor}, from how many values have each bit set. */
final class BitCounts implements Accumulator {
  private final Function function;
  private final Argument argument;
  private final Records groups;
  private final int slot;

  /** The bits in a value, and also the slot, after their counts, that counts the values. */
  private final int width;

  private final Records counts;

  BitCounts(Function function, Argument argument, Records groups, int slot, StateStore state) {
    this.function = function;
    this.argument = argument;
    this.groups = groups;
    this.slot = slot;
    this.width =
        switch (argument.type().kind()) {
          case SMALLINT -> Short.SIZE;
          case INTEGER -> Integer.SIZE;
          default -> Long.SIZE;
        };
    this.counts = state.records(List.of(), width + 1);
  }

  @Override
  public void add(Grouping grouping, Batch rows) {
    Column values = argument.in(rows);
    for (int row = 0; row < rows.size(); row++) {
      if (!values.isNull(row)) {
        add(grouping.groupOfRow(row), values.word(row), rows.weight(row));
      }
    }
  }

  @Override
  public void appendResult(int group, Column out) {
    int id = (int) groups.slot(group, slot);
    if (id == NONE) {
      out.appendNull();
      return;
    }
    long result = 0;
    for (int bit = 0; bit < width; bit++) {
      long count = counts.slot(id, bit);
      boolean isSet =
          switch (function) {
            case BIT_AND -> count == counts.slot(id, width);
            case BIT_OR -> count > 0;
            default -> count % 2 != 0;
          };
      result |= isSet ? 1L << bit : 0;
    }
    int unused = Long.SIZE - width;
    out.append(result << unused >> unused);
  }

  private void add(int group, long value, long weight) {
    int id = (int) groups.slot(group, slot);
    if (id == NONE) {
      id = counts.add();
      groups.setSlot(group, slot, id);
    }
    for (long bits = value & (-1L >>> (Long.SIZE - width)); bits != 0; bits &= bits - 1) {
      counts.addToSlot(id, Long.numberOfTrailingZeros(bits), weight);
    }
    if (counts.addToSlot(id, width, weight) == 0 && isClear(id)) {
      counts.free(id);
      groups.setSlot(group, slot, NONE);
    }
  }

  /** Within a step, one value may go before it has come while another is there. */
  private boolean isClear(int id) {
    long any = 0;
    for (int bit = 0; bit < width; bit++) {
      any |= counts.slot(id, bit);
    }
    return any == 0;
  }
}
