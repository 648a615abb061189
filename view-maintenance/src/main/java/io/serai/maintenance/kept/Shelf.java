package io.serai.maintenance.kept;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Joiner;
import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.collect.Sets;
import io.serai.core.column.Batch;
import io.serai.core.table.Edit;
import io.serai.core.table.Layout;
import io.serai.sql.plan.KeptTable;
import io.serai.storage.Commit;
import io.serai.storage.Snapshot;
import io.serai.storage.TableVersion;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The kept tables in the store, and the facts about them: which there are, and which are exact. One
 * that is not is filled from its source after a restart. It serves the commit thread.
 */
final class Shelf {
  private static final String LIST = "kept";

  private @Nullable Snapshot before;
  private @Nullable Commit open;

  void begin(Snapshot previous, Commit commit) {
    before = previous;
    open = commit;
  }

  /** The commit before the open one. */
  Snapshot previous() {
    return requireNonNull(before);
  }

  Commit commit() {
    return requireNonNull(open);
  }

  /**
   * Makes the table unless it is there, and tells whether it is exact. Its types may have widened.
   */
  boolean provide(KeptTable table) {
    table.stored().forEach(this::provide);
    return commit().fact(factOf(table.id())) != null;
  }

  private void provide(long id, Layout layout) {
    TableVersion stored = commit().table(id);
    if (stored == null) {
      commit().createTable(id, layout);
      Set<Long> ids = listed();
      ids.add(id);
      list(ids);
    } else if (!stored.layout().equals(layout)) {
      commit().apply(new Edit.Reshape(id, layout, Map.of()));
    }
  }

  void dropAllBut(Set<Long> needed) {
    Set<Long> ids = listed();
    for (long id : Sets.difference(ids, needed)) {
      commit().dropTable(id);
      setExact(id, false);
    }
    ids.retainAll(needed);
    list(ids);
  }

  void write(long id, Batch changes) {
    commit().apply(new Edit.Rows(id, changes));
  }

  void empty(KeptTable table) {
    for (long id : table.stored().keySet()) {
      if (requireNonNull(commit().table(id)).rowCount() > 0) {
        commit().apply(new Edit.Truncate(id));
      }
    }
  }

  boolean wasExact(long id) {
    return previous().fact(factOf(id)) != null;
  }

  void setExact(long id, boolean isExact) {
    if (isExact) {
      commit().putFact(factOf(id), "exact");
    } else {
      commit().removeFact(factOf(id));
    }
  }

  private Set<Long> listed() {
    return Splitter.on(' ')
        .omitEmptyStrings()
        .splitToStream(Strings.nullToEmpty(commit().fact(LIST)))
        .map(Long::valueOf)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  private void list(Set<Long> ids) {
    if (ids.isEmpty()) {
      commit().removeFact(LIST);
    } else {
      commit().putFact(LIST, Joiner.on(' ').join(ids));
    }
  }

  private static String factOf(long id) {
    return LIST + "." + id;
  }
}
