package io.serai.storage.table;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.storage.chunk.Shape;
import java.util.Arrays;

/**
 * Tells the batches that can only add rows, because their keys rise from above all earlier ones.
 * That is how most tables are loaded and grow. Keys are compared by their words, column by column.
 */
final class RisingKeys {
  /** No key of the table is greater. */
  private final long[] ceiling;

  private final boolean applies;

  RisingKeys(Shape shape, boolean isEmpty) {
    applies =
        !shape.isBag()
            && Arrays.stream(shape.keyFields()).noneMatch(it -> it.type().kind().isVariableWidth());
    ceiling = new long[applies ? shape.key().length : 0];
    Arrays.fill(ceiling, isEmpty ? Long.MIN_VALUE : Long.MAX_VALUE);
  }

  /** Must hear of every batch that is applied, with the columns of its key. */
  boolean areAllNew(Batch batch, Column[] key) {
    if (!applies) {
      return false;
    }
    boolean rises = true;
    for (int row = 0; row < batch.size(); row++) {
      rises &= batch.weight(row) > 0 && raise(key, row);
    }
    return rises;
  }

  /** For a batch whose keys are not all given. */
  void forget() {
    Arrays.fill(ceiling, Long.MAX_VALUE);
  }

  private boolean raise(Column[] key, int row) {
    int column = 0;
    while (column < key.length && key[column].word(row) == ceiling[column]) {
      column++;
    }
    if (column == key.length || key[column].word(row) < ceiling[column]) {
      return false;
    }
    for (; column < key.length; column++) {
      ceiling[column] = key[column].word(row);
    }
    return true;
  }
}
