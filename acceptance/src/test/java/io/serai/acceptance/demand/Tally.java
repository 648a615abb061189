package io.serai.acceptance.demand;

import io.serai.core.column.BatchSink;
import io.serai.core.column.Column;
import io.serai.core.type.Type;
import io.serai.core.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Things with weights, of which none is zero. */
public record Tally<T>(Map<T, Long> weights) {
  public Tally() {
    this(new LinkedHashMap<>());
  }

  public void add(T thing, long weight) {
    if (weight != 0) {
      weights.merge(thing, weight, (a, b) -> a + b == 0 ? null : a + b);
    }
  }

  public Tally<T> copy() {
    return new Tally<>(new LinkedHashMap<>(weights));
  }

  Tally<T> minus(Tally<T> other) {
    Tally<T> difference = copy();
    other.weights.forEach((thing, weight) -> difference.add(thing, -weight));
    return difference;
  }

  /** Adds the rows that it is sent, as values of the given types. */
  static BatchSink into(Tally<List<Value>> rows, List<Type> types) {
    return batch -> {
      for (int row = 0; row < batch.size(); row++) {
        List<Value> values = new ArrayList<>();
        for (Column column : batch.columns()) {
          Type type = types.get(values.size());
          values.add(
              column.isNull(row)
                  ? Value.nullOf(type)
                  : Value.of(type, column.word(row), column.heap()));
        }
        rows.add(values, batch.weight(row));
      }
    };
  }
}
