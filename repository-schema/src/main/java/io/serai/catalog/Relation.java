package io.serai.catalog;

import io.serai.core.source.Declaration;
import io.serai.core.table.ForeignKey;
import io.serai.core.table.Layout;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A table or a view. Its id is never reused, and names its rows in the store. */
public sealed interface Relation
    permits ArchivedTable, RepositoryTable, LocalTable, MirroredTable, VaultTable, View {
  long id();

  String schema();

  String name();

  /** In the order of {@code SELECT *}. */
  List<Attribute> columns();

  /** False for a column that must be selected by name. */
  default boolean isStarred(Attribute column) {
    return true;
  }

  /** The columns that {@code *} gives. */
  default List<Attribute> starred() {
    return columns().stream().filter(this::isStarred).toList();
  }

  /** What a person has said of it, if it is a source's table and was made here. */
  default @Nullable Declaration declaration() {
    return null;
  }

  /** The ids of the columns that identify a row; empty for a bag. */
  List<Integer> key();

  default List<ForeignKey> foreignKeys() {
    return List.of();
  }

  /** What messages call it: "table", "view" or "materialized view". */
  String kind();

  /** The same relation under another name. */
  Relation withName(String newSchema, String newName);

  /** {@code schema.name}, for messages: nothing is quoted. */
  default String qualifiedName() {
    return schema() + "." + name();
  }

  /** The column with an id that is known to be one of this relation's. */
  default Attribute column(int columnId) {
    List<Attribute> columns = columns();
    // Ids follow positions unless columns were dropped or left out.
    if (columnId > 0 && columnId <= columns.size() && columns.get(columnId - 1).id() == columnId) {
      return columns.get(columnId - 1);
    }
    return columns.stream().filter(column -> column.id() == columnId).findFirst().orElseThrow();
  }

  /** The column with that number, if it has not been dropped. */
  default @Nullable Attribute numbered(int number) {
    return columns().stream().filter(column -> column.number() == number).findFirst().orElse(null);
  }

  /** Null if it has no column of that name. */
  default @Nullable Attribute named(String column) {
    return columns().stream().filter(it -> it.name().equals(column)).findFirst().orElse(null);
  }

  /** By the number of each column that reads NULL for want of it, what is gone or has lapsed. */
  default Map<Integer, Subject> lost() {
    return Map.of();
  }

  /** The stored columns: all but the generated ones. */
  default Layout layout() {
    List<Attribute> stored = columns().stream().filter(Attribute::isStored).toList();
    return new Layout(
        stored.stream().map(Attribute::id).toList(),
        stored.stream().map(Attribute::type).toList(),
        key());
  }
}
