package io.serai.warehouse.source;

import io.serai.catalog.MirroredTable;
import io.serai.core.table.Edit;
import io.serai.storage.Contents;
import io.serai.warehouse.usage.Load;
import io.serai.warehouse.usage.Loads;
import it.unimi.dsi.fastutil.longs.Long2LongArrayMap;
import it.unimi.dsi.fastutil.longs.Long2LongMap;
import it.unimi.dsi.fastutil.longs.LongArraySet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What must be known of a source's transaction without replaying its edits: whether it can be
 * applied, since a commit has no way back, and which tables it loads.
 */
final class Summary {
  private final LongSet edited = new LongArraySet();
  private final LongSet reloading = new LongArraySet();
  private final LongSet reloaded = new LongArraySet();
  private final LongSet defined = new LongArraySet();
  private final LongSet awaitingValues = new LongArraySet();
  private final Long2LongMap reloadedRows = new Long2LongArrayMap();
  private @Nullable Instant reloadsBegan;
  private boolean isAudited;
  private long rows;

  void noteDefined(long table) {
    defined.add(table);
  }

  /** A retype has left the table with a column that only a reload can fill. */
  void noteRetyped(long table) {
    awaitingValues.add(table);
  }

  /** The table is gone, or cannot be read until it has been reloaded in any case. */
  void noteUnread(long table) {
    awaitingValues.remove(table);
  }

  void noteWithheld(long table) {
    edited.add(table);
  }

  void note(Edit edit) {
    edited.add(edit.table());
    if (edit instanceof Edit.BeginReload && reloadsBegan == null) {
      reloadsBegan = Instant.now();
    }
    if (edit instanceof Edit.Rows changed) {
      rows += changed.rows().size();
      if (reloading.contains(edit.table())) {
        reloadedRows.mergeLong(edit.table(), changed.rows().size(), Long::sum);
      }
    } else if (edit instanceof Edit.BeginReload && !reloading.add(edit.table())) {
      throw new IllegalStateException("a table is already being reloaded");
    } else if (edit instanceof Edit.EndReload) {
      if (!reloading.remove(edit.table())) {
        throw new IllegalStateException("the end of a reload has no beginning");
      }
      reloaded.add(edit.table());
      awaitingValues.remove(edit.table());
    }
  }

  void noteAudited() {
    isAudited = true;
  }

  /** Tells the statistics what it loaded, unless {@code load_audit} does. */
  void report(long source, Loads loads) {
    if (isAudited) {
      return;
    }
    long streamed = rows;
    if (reloadsBegan != null) {
      for (long table : reloaded.toLongArray()) {
        streamed -= reloadedRows.get(table);
        loads.add(
            Load.of(source, Load.Kind.FULL_LOAD, table, reloadsBegan, reloadedRows.get(table)));
      }
    }
    if (streamed > 0) {
      loads.add(Load.of(source, Load.Kind.STREAM, null, Instant.now(), streamed));
    }
  }

  boolean hasEdits() {
    return !edited.isEmpty();
  }

  long rows() {
    return rows;
  }

  boolean isReloading() {
    return !reloading.isEmpty();
  }

  boolean hasReloads() {
    return !reloaded.isEmpty();
  }

  void check(Contents before) {
    if (!reloading.isEmpty()) {
      throw new IllegalStateException("a reload has no end");
    }
    if (!awaitingValues.isEmpty()) {
      throw new IllegalStateException("a table with a retyped column has not been reloaded");
    }
    edited.forEach(
        id -> {
          if (before.table(id) == null && !defined.contains(id)) {
            throw new IllegalStateException("an edit names the unknown table " + id);
          }
        });
  }

  /** The table, marked as loaded if it was read. */
  MirroredTable marked(MirroredTable table) {
    return reloaded.contains(table.id()) ? table.withLoaded(true) : table;
  }
}
