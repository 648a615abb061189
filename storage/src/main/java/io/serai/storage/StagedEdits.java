package io.serai.storage;

import io.serai.core.table.Edit;
import java.util.function.Consumer;

/** Edits that wait for their commit: in memory while they are small, then in a temporary file. */
public interface StagedEdits extends AutoCloseable {
  /** Takes the edit over. */
  void add(Edit edit);

  /** Lends out every edit, in order. */
  void replay(Consumer<Edit> consumer);

  /** The size of the edits, wherever they lie. */
  long bytes();

  @Override
  void close();
}
