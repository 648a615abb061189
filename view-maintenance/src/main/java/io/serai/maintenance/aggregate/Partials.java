package io.serai.maintenance.aggregate;

import static io.serai.maintenance.state.Records.NONE;

import io.serai.core.column.Column;
import io.serai.core.type.Type;
import io.serai.maintenance.state.Records;
import io.serai.maintenance.state.StateStore;
import io.serai.sql.plan.AggregateCall;
import io.serai.sql.plan.AggregateCall.Function;
import java.util.List;

/** Chooses the {@link Partial} for a call that takes its rows in any order. */
public final class Partials {
  private Partials() {}

  /** How many slots of each row the call takes. */
  public static int slots(Function function) {
    return switch (function) {
      case SUM, PRODUCT_SUM -> Tally.SLOTS;
      case BIT_AND, BIT_OR, BIT_XOR -> 2;
      default -> 1;
    };
  }

  public static Partial of(
      AggregateCall call, List<Type> types, Records rows, int slot, StateStore state) {
    List<Argument> arguments =
        call.arguments().stream().map(at -> new Argument(at, types.get(at))).toList();
    return switch (call.function()) {
      case COUNT -> new Counted(rows, slot);
      case SUM ->
          new Summed(Accumulators.sum(arguments.get(0), new Tally(rows, slot, state)), rows);
      case PRODUCT_SUM ->
          new Summed(
              new ProductSum(arguments.get(0), arguments.get(1), new Tally(rows, slot, state)),
              rows);
      case MIN, MAX -> {
        int sign = call.function() == Function.MIN ? 1 : -1;
        Argument value = arguments.get(0);
        yield new Best(Preference.of(value.type(), sign), value.position(), rows, slot);
      }
      case BIT_AND, BIT_OR, BIT_XOR ->
          new Bits(call.function(), call.arguments().get(0), rows, slot);
      default -> throw new IllegalArgumentException(call.function() + " follows an order");
    };
  }

  private record Counted(Records rows, int slot) implements Partial {
    @Override
    public void clear(int id) {
      rows.setSlot(id, slot, 0);
    }

    @Override
    public void addRow(int id, int row, long copies) {
      rows.addToSlot(id, slot, copies);
    }

    @Override
    public void addAll(int id, int other) {
      rows.addToSlot(id, slot, rows.slot(other, slot));
    }

    @Override
    public void appendResult(int id, Column out) {
      out.append(rows.slot(id, slot));
    }
  }

  private record Summed(Sum sum, Records rows) implements Partial {
    @Override
    public void clear(int id) {
      sum.tally().clear(id);
    }

    @Override
    public void addRow(int id, int row, long copies) {
      sum.addStored(id, rows, row, copies);
    }

    @Override
    public void addAll(int id, int other) {
      sum.tally().addAll(id, other);
    }

    @Override
    public void appendResult(int id, Column out) {
      sum.appendResult(id, out);
    }

    @Override
    public boolean isExact() {
      return !(sum instanceof FloatSum);
    }
  }

  /** The slot holds the row with the least or the greatest value. */
  private record Best(Preference preference, int column, Records rows, int slot)
      implements Partial {
    @Override
    public void clear(int id) {
      rows.setSlot(id, slot, NONE);
    }

    @Override
    public void addRow(int id, int row, long copies) {
      int best = (int) rows.slot(id, slot);
      if (best == NONE
          || preference.prefers(
              rows.word(row, column), rows.heap(row), rows.word(best, column), rows.heap(best))) {
        rows.setSlot(id, slot, row);
      }
    }

    @Override
    public void addAll(int id, int other) {
      int best = (int) rows.slot(other, slot);
      if (best != NONE) {
        addRow(id, best, 1);
      }
    }

    @Override
    public void appendResult(int id, Column out) {
      int best = (int) rows.slot(id, slot);
      if (best == NONE) {
        out.appendNull();
      } else {
        rows.appendTo(best, column, out);
      }
    }
  }

  /** One slot says whether there is a value, and the next holds it. */
  private record Bits(Function function, int column, Records rows, int slot) implements Partial {
    @Override
    public void clear(int id) {
      rows.setSlot(id, slot, 0);
      rows.setSlot(id, slot + 1, function == Function.BIT_AND ? -1 : 0);
    }

    @Override
    public void addRow(int id, int row, long copies) {
      combine(id, function == Function.BIT_XOR && copies % 2 == 0 ? 0 : rows.word(row, column));
    }

    @Override
    public void addAll(int id, int other) {
      if (rows.slot(other, slot) != 0) {
        combine(id, rows.slot(other, slot + 1));
      }
    }

    @Override
    public void appendResult(int id, Column out) {
      if (rows.slot(id, slot) == 0) {
        out.appendNull();
      } else {
        out.append(rows.slot(id, slot + 1));
      }
    }

    private void combine(int id, long bits) {
      long held = rows.slot(id, slot + 1);
      long combined =
          switch (function) {
            case BIT_AND -> held & bits;
            case BIT_OR -> held | bits;
            default -> held ^ bits;
          };
      rows.setSlot(id, slot, 1);
      rows.setSlot(id, slot + 1, combined);
    }
  }
}
