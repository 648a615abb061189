package io.serai.warehouse.source;

import io.serai.catalog.MirroredTable;
import io.serai.catalog.Source;
import io.serai.catalog.TableChange;
import io.serai.core.remote.Keep;
import io.serai.core.source.SourceTable;
import io.serai.core.table.Edit;
import io.serai.core.table.Layout;
import io.serai.core.value.Value;
import io.serai.warehouse.evolution.Migration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A source's tables at the point that one of its transactions has reached, and how they got there.
 */
final class Shapes {
  private final Source source;
  private final LongSupplier newIds;
  private final Migration migration = new Migration();
  private final Map<Long, List<Integer>> columnIds = new HashMap<>();
  private Map<String, MirroredTable> byLocalId;
  private boolean isShared = true;
  private String statement = "";

  /** The map is shared with other transactions, and is copied before it changes. */
  Shapes(Source source, Map<String, MirroredTable> byLocalId, LongSupplier newIds) {
    this.source = source;
    this.byLocalId = byLocalId;
    this.newIds = newIds;
  }

  Map<String, MirroredTable> byLocalId() {
    return byLocalId;
  }

  Migration migration() {
    return migration;
  }

  MirroredTable table(String localId) {
    MirroredTable table = byLocalId.get(localId);
    if (table == null) {
      throw new IllegalStateException("the table " + localId + " has not been defined");
    }
    return table;
  }

  /** The ids of the columns in which a table's rows now come. */
  List<Integer> columnIds(long table) {
    return columnIds.computeIfAbsent(table, id -> layout(id).columnIds());
  }

  Layout layout(long table) {
    return byLocalId.values().stream()
        .filter(it -> it.id() == table)
        .findFirst()
        .orElseThrow(() -> new IllegalStateException("an edit names the unknown table " + table))
        .layout();
  }

  /** Gives what the stored rows must undergo. */
  List<Edit> define(SourceTable table, Map<Integer, Value> fill) {
    MirroredTable before = byLocalId.get(table.localId());
    MirroredTable after =
        before == null
            ? MirroredTable.of(
                newIds.getAsLong(),
                source,
                SourceOptions.asWritten(table, null),
                table.declaration() != null)
            : before.describedAs(
                CheckSpelling.follow(before, SourceOptions.asWritten(table, before)));
    if (after.equals(before)) {
      return List.of();
    }
    own().put(table.localId(), after);
    TableChange change = add(change(before, after).withFill(isCopied() ? fill : Map.of()));
    return change.edits(change.fill());
  }

  List<Edit> drop(String localId) {
    MirroredTable before = table(localId);
    own().remove(localId);
    return add(change(before, null)).edits(Map.of());
  }

  void report(String localId, TableChange.Report report) {
    add(TableChange.reported(table(localId), statement, report));
  }

  /** A statement may quote values of any column, so it is recorded only for a copied source. */
  void setStatement(String sql) {
    statement = isCopied() ? sql : "";
  }

  void endTransaction() {
    migration.endTransaction();
    statement = "";
  }

  /** A table that is not copied has no rows to archive. */
  private TableChange change(@Nullable MirroredTable before, @Nullable MirroredTable after) {
    return isCopied()
        ? TableChange.of(before, after, statement, newIds)
        : TableChange.unarchived(before, after, statement);
  }

  private boolean isCopied() {
    return source.keep() == Keep.COPY;
  }

  private TableChange add(TableChange change) {
    migration.add(change);
    columnIds.remove(change.table());
    return change;
  }

  private Map<String, MirroredTable> own() {
    if (isShared) {
      byLocalId = new HashMap<>(byLocalId);
      isShared = false;
    }
    return byLocalId;
  }
}
