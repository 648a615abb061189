package io.serai.catalog.repository;

import static java.util.Objects.requireNonNull;

import io.serai.catalog.Attribute;
import io.serai.catalog.RepositoryTable;
import io.serai.core.column.Batch;
import io.serai.core.table.Edit;
import io.serai.core.type.Type;
import io.serai.core.value.JavaValues;
import io.serai.core.value.Value;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Declares a repository table by saying how a value becomes a row. The first column is the key,
 * unless others are named. Columns take their ids from their places, so new ones go at the end.
 */
public final class Ledger<T> {
  private final RepositoryTable table;
  private final List<Function<T, ? extends @Nullable Object>> cells;

  private Ledger(RepositoryTable table, List<Function<T, ? extends @Nullable Object>> cells) {
    this.table = table;
    this.cells = cells;
  }

  public static <T> Ledger<T> named(long id, String name) {
    return new Ledger<>(new RepositoryTable(id, name, List.of(), List.of(1)), List.of());
  }

  public Ledger<T> required(String name, Type type, Function<T, Object> cell) {
    return with(name, type, true, cell);
  }

  public Ledger<T> optional(String name, Type type, Function<T, @Nullable Object> cell) {
    return with(name, type, false, cell);
  }

  public Ledger<T> keyedBy(String... columns) {
    List<Integer> key = Stream.of(columns).map(this::id).toList();
    return new Ledger<>(new RepositoryTable(table.id(), table.name(), table.columns(), key), cells);
  }

  public RepositoryTable table() {
    return table;
  }

  /** The id of a column, which is one more than its place. */
  public int id(String column) {
    return requireNonNull(table.named(column)).id();
  }

  /** Puts each value's row in the table, in place of any with its key. */
  public Edit put(Collection<T> values) {
    return edit(values, 1);
  }

  /** Removes the row with each value's key. */
  public Edit delete(Collection<T> values) {
    return edit(values, -1);
  }

  private Edit edit(Collection<T> values, long weight) {
    Batch rows = Batch.of(table.layout().types());
    // Most cells equal the one above, and converting them is most of the work.
    @Nullable Object[] above = new Object[cells.size()];
    Value[] converted = new Value[cells.size()];
    for (T value : values) {
      for (int i = 0; i < cells.size(); i++) {
        Object cell = cells.get(i).apply(value);
        if (cell == null || !cell.equals(above[i])) {
          converted[i] = JavaValues.fromJava(storable(cell), rows.column(i).type(), ZoneOffset.UTC);
          above[i] = cell;
        }
        converted[i].appendTo(rows.column(i));
      }
      rows.endRow(weight);
    }
    return new Edit.Rows(table.id(), rows);
  }

  /** Removes the rows with these keys, where the key is the first column. */
  public Edit remove(Collection<?> keys) {
    Batch rows = Batch.of(table.layout().types());
    for (Object key : keys) {
      JavaValues.fromJava(key, rows.column(0).type(), ZoneOffset.UTC).appendTo(rows.column(0));
      for (int i = 1; i < rows.width(); i++) {
        rows.column(i).appendNull();
      }
      rows.endRow(-1);
    }
    return new Edit.Rows(table.id(), rows);
  }

  /** Rejected input may hold the one character that text cannot. */
  private static @Nullable Object storable(@Nullable Object cell) {
    return cell instanceof String text ? text.replace('\0', '\uFFFD') : cell;
  }

  private Ledger<T> with(
      String name, Type type, boolean notNull, Function<T, ? extends @Nullable Object> cell) {
    List<Attribute> columns = new ArrayList<>(table.columns());
    columns.add(new Attribute(columns.size() + 1, name, type, notNull, null, null));
    List<Function<T, ? extends @Nullable Object>> more = new ArrayList<>(cells);
    more.add(cell);
    return new Ledger<>(new RepositoryTable(table.id(), table.name(), columns, table.key()), more);
  }
}
