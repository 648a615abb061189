package io.serai.storage.table;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.type.Type;
import io.serai.storage.chunk.Field;
import io.serai.storage.chunk.Shape;
import java.util.Arrays;
import java.util.List;

/**
 * Tells the batches that can only add rows, because their keys rise from above all earlier ones.
 * That is how most tables are loaded and grow. Keys are compared by their words, column by column,
 * as far as those have a fixed width.
 */
public final class RisingKeys {
  /** No key of the table starts with greater words. */
  private final long[] ceiling;

  /** Takes the types of the key, which for a bag is all of a row. */
  public RisingKeys(List<Type> key, boolean isEmpty) {
    ceiling =
        new long[(int) key.stream().takeWhile(type -> !type.kind().isVariableWidth()).count()];
    Arrays.fill(ceiling, isEmpty ? Long.MIN_VALUE : Long.MAX_VALUE);
  }

  RisingKeys(Shape shape, boolean isEmpty) {
    this(Arrays.stream(shape.keyFields()).map(Field::type).toList(), isEmpty);
  }

  /** Must hear of every batch that is applied, with the columns of its key. */
  public boolean areAllNew(Batch batch, Column[] key) {
    boolean rises = ceiling.length > 0;
    for (int row = 0; ceiling.length > 0 && row < batch.size(); row++) {
      rises &= batch.weight(row) > 0 && raise(key, row);
    }
    return rises;
  }

  /** For rows that it has not heard of. */
  public void forget() {
    Arrays.fill(ceiling, Long.MAX_VALUE);
  }

  private boolean raise(Column[] key, int row) {
    int column = 0;
    while (column < ceiling.length && key[column].word(row) == ceiling[column]) {
      column++;
    }
    if (column == ceiling.length || key[column].word(row) < ceiling[column]) {
      return false;
    }
    for (; column < ceiling.length; column++) {
      ceiling[column] = key[column].word(row);
    }
    return true;
  }
}
