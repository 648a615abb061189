package io.serai.maintenance;

import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.type.Type;
import io.serai.core.value.TextFormat;
import io.serai.core.value.Value;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Weighted rows as text, in the order in which they first came: {@code "1|a|NULL"}. */
public final class Bag implements BatchSink {
  private final Map<String, Long> weights = new LinkedHashMap<>();

  public static Bag of(String... rows) {
    Bag bag = new Bag();
    for (String row : rows) {
      bag.add(row, 1);
    }
    return bag;
  }

  public static String[] cells(String row) {
    return row.split("\\|", -1);
  }

  public Bag add(String row, long weight) {
    weights.merge(row, weight, (a, b) -> a + b == 0 ? null : a + b);
    return this;
  }

  public Bag add(Bag other) {
    other.weights.forEach(this::add);
    return this;
  }

  public Bag negated() {
    Bag negated = new Bag();
    weights.forEach((row, weight) -> negated.add(row, -weight));
    return negated;
  }

  public Map<String, Long> weights() {
    return weights;
  }

  public Batch toBatch(List<Type> types) {
    Batch batch = Batch.of(types);
    weights.forEach(
        (row, weight) -> {
          String[] cells = cells(row);
          for (int i = 0; i < types.size(); i++) {
            Type type = types.get(i);
            Value value =
                cells[i].equals("NULL")
                    ? Value.nullOf(type)
                    : TextFormat.of(type, ZoneOffset.UTC).parse(cells[i]);
            value.appendTo(batch.column(i));
          }
          batch.endRow(weight);
        });
    return batch;
  }

  @Override
  public void accept(Batch batch) {
    for (int row = 0; row < batch.size(); row++) {
      List<String> cells = new ArrayList<>();
      for (int i = 0; i < batch.width(); i++) {
        cells.add(Value.of(batch.column(i), row).toString());
      }
      add(String.join("|", cells), batch.weight(row));
    }
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Bag bag && weights.equals(bag.weights);
  }

  @Override
  public int hashCode() {
    return weights.hashCode();
  }

  @Override
  public String toString() {
    return weights.toString();
  }
}
