package io.serai.modeling.vault.load;

import io.serai.catalog.VaultTable;
import io.serai.core.column.Column;
import java.util.function.IntPredicate;

/** Writes to a tracking satellite when its keys come and go. */
interface Tracker {
  /**
   * Takes some rows of a hash key and any sub-key.
   *
   * @param goes whether a row's key has gone
   */
  void track(Writer writer, VaultTable table, Column[] key, int[] rows, IntPredicate goes);
}
