package io.serai.routes.postgres;

import io.serai.core.source.SourceContext;
import io.serai.core.source.SourceTable;
import io.serai.core.type.Type;
import io.serai.routes.feed.Json;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A table of the warehouse, as it is defined at this point of the stream. */
final class Mirror {
  private final long id;
  private final long oid;
  private SourceTable table;
  private Memo memo;
  private RowBuffer rows;
  private boolean stale;

  Mirror(long id, SourceTable table, Memo memo) {
    this.id = id;
    this.oid = Long.parseLong(table.localId());
    this.table = table;
    this.memo = memo;
    this.rows = new RowBuffer(id, table.layout());
  }

  static Mirror of(SourceContext.Mirror stored) {
    String memo = stored.table().memo();
    return new Mirror(
        stored.id(), stored.table(), memo.isEmpty() ? Memo.NONE : Json.read(memo, Memo.class));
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

  /** It may be ahead of the table's own, but only while the mirror is stale or being adopted. */
  Memo memo() {
    return memo;
  }

  RowBuffer rows() {
    return rows;
  }

  /** No row may be held back. */
  void redefine(SourceTable now) {
    table = now;
    rows = new RowBuffer(id, now.layout());
  }

  void remember(Memo now) {
    memo = now;
  }

  SourceTable.@Nullable Attribute column(int number) {
    return table.columns().stream().filter(it -> it.localId() == number).findFirst().orElse(null);
  }

  /** One of its columns, under the name that a query is to use. */
  Query.Field field(SourceTable.Attribute column, String name) {
    return new Query.Field(name, column.type(), memo.forms().containsKey(column.localId()));
  }

  boolean isReadable() {
    return table.unreadable() == null;
  }

  /** The relations whose rows it holds. */
  Set<Long> members() {
    return isReadable() ? memo.members(oid) : Set.of();
  }

  /** Whether it has to be read again, so that its rows in the stream are of no use. */
  boolean isStale() {
    return stale;
  }

  void markStale() {
    stale = true;
  }

  boolean dependsOnAny(Set<Long> relations) {
    return relations.contains(oid) || memo.parts().keySet().stream().anyMatch(relations::contains);
  }

  /** Whether a column that is an array at the source is text here, and not for being retyped. */
  boolean holdsArrayAsText(@Nullable TableShape shape) {
    return shape != null
        && shape.columns().stream()
            .filter(column -> column.type().array())
            .map(column -> column(column.number()))
            .anyMatch(
                held ->
                    held != null
                        && held.type().equals(Type.TEXT)
                        && (Adoption.isDue(this) || memo.forms().containsKey(held.localId())));
  }
}
