package io.serai.warehouse.source;

import static java.util.Objects.requireNonNull;

import io.serai.catalog.Catalog;
import io.serai.catalog.MirroredTable;
import io.serai.catalog.Source;
import io.serai.core.error.SqlState;
import io.serai.core.source.SourceTable;
import io.serai.core.table.Edit;
import io.serai.sql.bind.Binder;
import io.serai.storage.Contents;
import it.unimi.dsi.fastutil.longs.LongArraySet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * What must be known of a source's transaction without replaying its edits: whether it can be
 * applied, since a commit has no way back, and what it does to the catalog.
 */
final class Summary {
  private final LongSet edited = new LongArraySet();
  private final LongSet reloading = new LongArraySet();
  private final LongSet reloaded = new LongArraySet();
  private final Map<Long, SourceTable> defined = new LinkedHashMap<>();
  private long rows;

  void define(long id, SourceTable table) {
    defined.put(id, table);
  }

  void note(Edit edit) {
    edited.add(edit.table());
    if (edit instanceof Edit.Rows changed) {
      rows += changed.rows().size();
    } else if (edit instanceof Edit.BeginReload && !reloading.add(edit.table())) {
      throw new IllegalStateException("a table is already being reloaded");
    } else if (edit instanceof Edit.EndReload) {
      if (!reloading.remove(edit.table())) {
        throw new IllegalStateException("the end of a reload has no beginning");
      }
      reloaded.add(edit.table());
    }
  }

  boolean hasEdits() {
    return !edited.isEmpty();
  }

  long rows() {
    return rows;
  }

  boolean changesCatalog() {
    return !defined.isEmpty() || !reloaded.isEmpty();
  }

  void check(Contents before) {
    if (!reloading.isEmpty()) {
      throw new IllegalStateException("a reload has no end");
    }
    edited.forEach(
        id -> {
          if (before.table(id) == null && !defined.containsKey(id)) {
            throw new IllegalStateException("an edit names the unknown table " + id);
          }
        });
  }

  /** The catalog with the tables that were defined, and with those that were read as loaded. */
  Catalog applyTo(Catalog catalog, long sourceId) {
    Source source = requireNonNull(catalog.source(sourceId));
    Map<Long, MirroredTable> tables = new LinkedHashMap<>();
    catalog.tablesOf(source).forEach(table -> tables.put(table.id(), table));
    defined.forEach(
        (id, table) ->
            tables.merge(id, MirroredTable.of(id, source, table, false), Summary::redefined));
    reloaded.forEach(id -> tables.computeIfPresent(id, (same, table) -> table.asLoaded()));
    Catalog changed = catalog.withRelations(tables.values());
    return defined.isEmpty() ? changed : Binder.withViewsRespelled(catalog, changed);
  }

  private static MirroredTable redefined(MirroredTable old, MirroredTable now) {
    if (!old.layout().equals(now.layout())) {
      throw SqlState.FEATURE_NOT_SUPPORTED
          .error("the columns or the key of table \"" + old.qualifiedName() + "\" have changed")
          .hint("Drop the source and create it again.");
    }
    return old.loaded() ? now.asLoaded() : now;
  }
}
