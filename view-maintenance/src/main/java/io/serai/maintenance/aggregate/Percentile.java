package io.serai.maintenance.aggregate;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.error.SqlState;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.core.value.ArrayShape;
import io.serai.core.value.CompositeBuilder;
import io.serai.core.value.Composites;
import io.serai.core.value.Value;
import io.serai.maintenance.state.Records;
import io.serai.sql.function.time.IntervalArithmetic;
import io.serai.sql.plan.AggregateCall;
import org.jspecify.annotations.Nullable;

/** {@code percentile_cont} and {@code percentile_disc}, each found in logarithmic time. */
final class Percentile implements Accumulator {
  private final boolean interpolates;
  private final Type type;
  private final SortedRows values;
  private final boolean feedsValues;
  private final Accumulator fractionOfGroup;
  private final Column fraction;
  private final @Nullable CompositeBuilder results;
  private final ArrayShape shape = new ArrayShape();
  private final Heap result = new Heap();
  private final Heap difference = new Heap();
  private final Heap share = new Heap();

  /**
   * @param feedsValues false if an earlier call shares the values, and adds the rows to them
   * @param fractionOfGroup gives the one fraction that a group's rows have
   */
  Percentile(
      AggregateCall call,
      SortedRows values,
      boolean feedsValues,
      Accumulator fractionOfGroup,
      Type fractionType) {
    this.interpolates = call.function() == AggregateCall.Function.PERCENTILE_CONT;
    this.type = fractionType.isArray() ? call.type().element() : call.type();
    this.results = fractionType.isArray() ? new CompositeBuilder(call.type()) : null;
    this.values = values;
    this.feedsValues = feedsValues;
    this.fractionOfGroup = fractionOfGroup;
    this.fraction = new Column(fractionType);
  }

  @Override
  public void add(Grouping groups, Batch rows) {
    if (feedsValues) {
      values.add(groups, rows);
    }
    fractionOfGroup.add(groups, rows);
  }

  @Override
  public void appendResult(int group, Column out) {
    fraction.clear();
    fractionOfGroup.appendResult(group, fraction);
    if (fraction.isNull(0) || values.count(group) == 0) {
      if (results == null) {
        checked(fraction.word(0));
      }
      out.appendNull();
    } else if (results == null) {
      out.append(at(group, checked(fraction.word(0)), out.heap()));
    } else {
      out.append(atEach(group, results.start(), out.heap()));
    }
  }

  private long atEach(int group, CompositeBuilder builder, Heap out) {
    long parts = fraction.word(0);
    Heap heap = fraction.heap();
    for (int i = 0; i < Composites.count(parts, heap); i++) {
      result.truncate(0);
      if (Composites.isNull(parts, heap, i)) {
        builder.addNull();
      } else {
        builder.add(at(group, checked(Composites.get(parts, heap, i)), result), result);
      }
    }
    return builder.finish(shape.like(parts, heap), out);
  }

  private long at(int group, double part, Heap out) {
    long count = values.count(group);
    if (!interpolates) {
      return copy(values.at(group, Math.max(0, (long) Math.ceil(part * (double) count) - 1)), out);
    }
    double position = part * (double) (count - 1);
    long below = (long) position;
    int low = values.at(group, below);
    double beyond = position - (double) below;
    return beyond == 0 ? copy(low, out) : between(low, values.at(group, below + 1), beyond, out);
  }

  private long copy(int row, Heap out) {
    Records rows = values.records();
    long word = rows.word(row, 0);
    return type.kind().isVariableWidth() ? Words.copy(word, rows.heap(row), out) : word;
  }

  private long between(int lowRow, int highRow, double part, Heap out) {
    Records rows = values.records();
    long low = rows.word(lowRow, 0);
    long high = rows.word(highRow, 0);
    if (type.kind() == Kind.DOUBLE) {
      double from = Double.longBitsToDouble(low);
      return Double.doubleToLongBits(from + part * (Double.longBitsToDouble(high) - from));
    }
    difference.truncate(0);
    share.truncate(0);
    long whole =
        IntervalArithmetic.subtract(high, rows.heap(highRow), low, rows.heap(lowRow), difference);
    long step = IntervalArithmetic.multiply(whole, difference, part, share);
    return IntervalArithmetic.add(step, share, low, rows.heap(lowRow), out);
  }

  private static double checked(long bits) {
    double part = Double.longBitsToDouble(bits);
    if (Double.isNaN(part) || part < 0 || part > 1) {
      throw SqlState.NUMERIC_VALUE_OUT_OF_RANGE.error(
          "percentile value " + Value.of(Type.DOUBLE, bits) + " is not between 0 and 1");
    }
    return part;
  }
}
