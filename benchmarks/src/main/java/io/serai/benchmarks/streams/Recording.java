package io.serai.benchmarks.streams;

import io.serai.benchmarks.streams.Changes.Change;
import io.serai.core.column.Column;
import io.serai.core.column.Words;
import io.serai.core.source.SourceTable;
import io.serai.core.source.SourceTable.Attribute;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/** A stream that a generator writes into memory. */
final class Recording implements Changes {
  private final List<SourceTable> tables;
  private final Map<String, Column> columns = new HashMap<>();
  private final List<Change> changes = new ArrayList<>();

  Recording(List<SourceTable> tables) {
    this.tables = tables;
    tables.stream()
        .flatMap(table -> table.columns().stream())
        .forEach(column -> columns.put(column.name(), new Column(column.type())));
  }

  /** Describes a table by the name and type of each column, of which the first may be its key. */
  static SourceTable table(String name, boolean keyed, Object... namesAndTypes) {
    List<Attribute> columns = new ArrayList<>();
    for (int i = 0; i < namesAndTypes.length; i += 2) {
      columns.add(
          new Attribute(i / 2 + 1, (String) namesAndTypes[i], (Type) namesAndTypes[i + 1], null));
    }
    return new SourceTable(name, name, columns, keyed ? List.of(1) : List.of(), null);
  }

  /** Each value is text, or a number as {@link Cells} has it. Returns the new row. */
  int insert(int table, Object... values) {
    return add(table, Kind.INSERT, values);
  }

  /** Returns the row's new version. */
  int update(int table, int row, Object... values) {
    changes.add(new Change(table, row, Kind.UPDATE_BEFORE));
    return add(table, Kind.UPDATE_AFTER, values);
  }

  void delete(int table, int row) {
    changes.add(new Change(table, row, Kind.DELETE));
  }

  @Override
  public Cells cells(Attribute column) {
    return Cells.of(column(column));
  }

  @Override
  public void replay(Consumer<Change> sink) {
    changes.forEach(sink);
  }

  private int add(int table, Kind kind, Object... values) {
    List<Attribute> its = tables.get(table).columns();
    int row = column(its.get(0)).size();
    for (int i = 0; i < values.length; i++) {
      Column column = column(its.get(i));
      column.append(
          values[i] instanceof Number number
              ? number.longValue()
              : Words.of((String) values[i], column.heap()));
    }
    changes.add(new Change(table, row, kind));
    return row;
  }

  private Column column(Attribute column) {
    return Objects.requireNonNull(columns.get(column.name()));
  }
}
