package io.serai.storage;

import io.serai.core.table.Edit;
import io.serai.core.table.Layout;
import java.util.function.Consumer;

/** Edits that wait for their commit: in memory while they are small, then in a temporary file. */
public interface StagedEdits extends AutoCloseable {
  /** Takes the edit over. */
  void add(Edit edit);

  /**
   * Adds an {@link Edit.BeginReload}. With the layout in which the rows come, a store may build the
   * table before the commit.
   */
  default void beginReload(long table, Layout layout) {
    add(new Edit.BeginReload(table));
  }

  /** Lends out every edit, in order. */
  void replay(Consumer<Edit> consumer);

  /** The size of the edits, wherever they lie. */
  long bytes();

  @Override
  void close();
}
