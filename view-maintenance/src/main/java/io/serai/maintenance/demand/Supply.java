package io.serai.maintenance.demand;

import com.google.common.primitives.Ints;
import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.type.Type;
import io.serai.core.value.Value;
import io.serai.maintenance.operator.LinearOperators;
import java.util.Arrays;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Weighted rows that can be sent. */
@FunctionalInterface
interface Supply {
  Supply NONE = sink -> {};

  void sendTo(BatchSink sink);

  static Supply sum(List<? extends Supply> supplies) {
    return sink -> supplies.forEach(supply -> supply.sendTo(sink));
  }

  /** A row for each value, which is its one column. */
  static Supply of(Type type, List<Value> values) {
    Batch rows = Batch.of(List.of(type));
    for (Value value : values) {
      value.appendTo(rows.column(0));
      rows.endRow(1);
    }
    return sink -> sink.accept(rows);
  }

  default Supply plus(Supply other) {
    return sum(List.of(this, other));
  }

  default Supply negated() {
    return map(LinearOperators::negated);
  }

  /** The rows of positive weight. */
  default Supply added() {
    return where(batch -> row -> batch.weight(row) > 0);
  }

  /** The rows of negative weight, made positive. */
  default Supply removed() {
    return negated().added();
  }

  /** Each row with a weight of one. */
  default Supply once() {
    return map(
        batch -> {
          long[] ones = new long[batch.size()];
          Arrays.fill(ones, 1);
          return new Batch(batch.columns(), ones, ones.length);
        });
  }

  default Supply select(List<Integer> positions) {
    int[] chosen = Ints.toArray(positions);
    return map(batch -> batch.select(chosen));
  }

  /** The rows that pass the test that is made for their batch. */
  default Supply where(Function<Batch, IntPredicate> test) {
    return map(
        batch -> {
          int[] rows = IntStream.range(0, batch.size()).filter(test.apply(batch)).toArray();
          if (rows.length == batch.size()) {
            return batch;
          }
          Batch passed = Batch.of(batch.types());
          passed.gather(batch, rows, rows.length);
          return passed;
        });
  }

  default Supply map(UnaryOperator<Batch> function) {
    return sink ->
        sendTo(
            sink(
                batch -> {
                  Batch mapped = function.apply(batch);
                  if (!mapped.isEmpty()) {
                    sink.accept(mapped);
                  }
                },
                sink::isSatisfied));
  }

  static BatchSink sink(BatchSink taker, BooleanSupplier isSatisfied) {
    return new BatchSink() {
      @Override
      public void accept(Batch batch) {
        taker.accept(batch);
      }

      @Override
      public boolean isSatisfied() {
        return isSatisfied.getAsBoolean();
      }
    };
  }
}
