package io.serai.routes.postgres;

import io.serai.core.source.SourceContext;
import io.serai.core.source.SourceTable;
import io.serai.core.type.Type;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A table of the warehouse, and the relations that feed it at this point of the stream. */
final class Mirror {
  private final long id;
  private final long oid;
  private final SourceTable table;
  private final RowBuffer rows;
  private Set<Long> members;
  private boolean stale;

  Mirror(SourceContext.Mirror mirror) {
    this.id = mirror.id();
    this.table = mirror.table();
    this.oid = Long.parseLong(table.localId());
    this.rows = new RowBuffer(id, table.layout());
    this.members = isReadable() ? Set.of(oid) : Set.of();
  }

  /** The names of the columns that the source sends, in the order of the table's layout. */
  static List<String> sentColumns(SourceTable table) {
    return table.columns().stream()
        .filter(column -> column.generatedBy() == null)
        .map(SourceTable.Attribute::name)
        .toList();
  }

  long id() {
    return id;
  }

  long oid() {
    return oid;
  }

  SourceTable table() {
    return table;
  }

  RowBuffer rows() {
    return rows;
  }

  boolean isReadable() {
    return table.unreadable() == null;
  }

  Set<Long> members() {
    return members;
  }

  void setMembers(Set<Long> members) {
    this.members = members;
  }

  /** Whether it has to be read again, so that its rows in the stream are of no use. */
  boolean isStale() {
    return stale;
  }

  void markStale() {
    stale = true;
  }

  boolean dependsOnAny(Set<Long> relations) {
    return relations.contains(oid) || members.stream().anyMatch(relations::contains);
  }

  /** Whether a column that is an array at the source is text here. */
  boolean holdsArrayAsText(@Nullable TableShape shape) {
    List<Integer> texts =
        table.columns().stream()
            .filter(column -> column.type().equals(Type.TEXT))
            .map(SourceTable.Attribute::localId)
            .toList();
    return shape != null
        && shape.columns().stream()
            .anyMatch(column -> column.type().array() && texts.contains(column.number()));
  }

  /** What has happened to the table's definition, if anything that the mirror cannot follow. */
  Optional<String> change(@Nullable TableShape shape, Choice choice) {
    if (shape == null) {
      return Optional.of("it was dropped, renamed, moved or made a partition");
    }
    SourceTable now = shape.toTable(choice);
    if (!now.name().equals(table.name())) {
      return Optional.of("it was renamed to \"" + now.name() + '"');
    }
    for (SourceTable.Attribute was : table.columns()) {
      Optional<SourceTable.Attribute> is =
          now.columns().stream().filter(column -> column.localId() == was.localId()).findFirst();
      if (!is.equals(Optional.of(was))) {
        return Optional.of(
            "column \"" + was.name() + "\" " + is.map(c -> change(was, c)).orElse("was dropped"));
      }
    }
    for (SourceTable.Attribute column : now.columns()) {
      if (!table.columns().contains(column)) {
        return Optional.of("column \"" + column.name() + "\" was added");
      }
    }
    return shape.admitsKey(table.key()) ? Optional.empty() : Optional.of("its key has changed");
  }

  private static String change(SourceTable.Attribute was, SourceTable.Attribute is) {
    if (!is.name().equals(was.name())) {
      return "was renamed to \"" + is.name() + '"';
    }
    if (is.type().equals(was.type())) {
      return "is generated in another way";
    }
    return is.type().toString().equals(was.type().toString())
        ? "has other labels in its type " + is.type()
        : "was changed from type " + was.type() + " to " + is.type();
  }
}
