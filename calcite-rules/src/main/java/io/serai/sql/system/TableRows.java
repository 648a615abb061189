package io.serai.sql.system;

import io.serai.catalog.Attribute;
import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.column.Column;
import io.serai.core.type.Kind;
import io.serai.core.value.JavaValues;
import io.serai.core.value.Value;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How the rows of a system table are made: one for each of some objects, with a function for each
 * column that varies. Only the columns that a query reads are computed.
 */
final class TableRows<T> {
  private final Function<SystemState, Stream<T>> objects;
  private final Map<String, BiFunction<SystemState, T, @Nullable Object>> columns = new HashMap<>();

  private TableRows(Function<SystemState, Stream<T>> objects) {
    this.objects = objects;
  }

  static <T> TableRows<T> of(Function<SystemState, Stream<T>> objects) {
    return new TableRows<>(objects);
  }

  /** The value is a {@link Value}, or an object that {@link JavaValues} converts. */
  TableRows<T> with(String column, Function<T, @Nullable Object> value) {
    return looksUp(column, (state, object) -> value.apply(object));
  }

  TableRows<T> looksUp(String column, BiFunction<SystemState, T, @Nullable Object> value) {
    columns.put(column, value);
    return this;
  }

  /** Passes over rows that cannot have an OID in a column, before anything else of them is made. */
  TableRows<T> where(String column, long oid) {
    BiFunction<SystemState, T, @Nullable Object> value = columns.get(column);
    if (value == null) {
      return this;
    }
    TableRows<T> some =
        of(
            state ->
                objects
                    .apply(state)
                    .filter(
                        it ->
                            value.apply(state, it) instanceof Number own
                                && own.longValue() == oid));
    some.columns.putAll(columns);
    return some;
  }

  void scan(
      List<Attribute> wanted,
      Function<Attribute, Value> defaults,
      SystemState state,
      BatchSink sink) {
    Batch batch = Batch.of(wanted.stream().map(Attribute::type).toList());
    for (T object : objects.apply(state).toList()) {
      for (int i = 0; i < wanted.size(); i++) {
        BiFunction<SystemState, T, @Nullable Object> value = columns.get(wanted.get(i).name());
        append(
            value == null ? defaults.apply(wanted.get(i)) : value.apply(state, object),
            batch.column(i));
      }
      batch.endRow(1);
      if (batch.isFull()) {
        sink.accept(batch);
        batch.clear();
      }
    }
    if (!batch.isEmpty()) {
      sink.accept(batch);
    }
  }

  private static void append(@Nullable Object object, Column column) {
    Kind kind = column.type().kind();
    if (object instanceof Value value) {
      value.appendTo(column);
    } else if (object instanceof Number number && (kind == Kind.OID || kind.isInteger())) {
      column.append(number.longValue());
    } else {
      JavaValues.fromJava(object, column.type(), ZoneOffset.UTC).appendTo(column);
    }
  }
}
