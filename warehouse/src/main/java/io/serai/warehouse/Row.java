package io.serai.warehouse;

import io.serai.core.column.Batch;
import io.serai.core.error.SqlState;
import io.serai.core.value.JavaValues;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One row as Java values, with null for NULL. */
public record Row(List<ResultColumn> columns, List<@Nullable Object> values) {

  /** Copies a row out of a batch that has these columns. */
  public static Row of(List<ResultColumn> columns, Batch batch, int row) {
    @Nullable Object[] values = new Object[batch.width()];
    for (int i = 0; i < values.length; i++) {
      values[i] = JavaValues.toJava(batch.column(i), row);
    }
    return new Row(columns, Collections.unmodifiableList(Arrays.asList(values)));
  }

  /** The value at a position, counted from 0. */
  public @Nullable Object get(int position) {
    return values.get(position);
  }

  /** The value of the first column with this name. */
  public @Nullable Object get(String name) {
    for (int i = 0; i < columns.size(); i++) {
      if (columns.get(i).name().equals(name)) {
        return values.get(i);
      }
    }
    throw SqlState.UNDEFINED_COLUMN.error("column \"" + name + "\" does not exist");
  }

  public <T> @Nullable T get(String name, Class<T> type) {
    return type.cast(get(name));
  }

  /** The values by name, in the order of the columns. */
  public Map<String, @Nullable Object> toMap() {
    Map<String, @Nullable Object> map = new LinkedHashMap<>();
    columns.forEach(column -> map.put(column.name(), get(column.name())));
    return map;
  }

  @Override
  public String toString() {
    return values.toString();
  }
}
