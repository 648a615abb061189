package io.serai.storage.chunk;

import io.serai.storage.encoding.Cells;
import org.jspecify.annotations.Nullable;

/** The values of a chunk, in memory or in a file. */
interface ChunkColumns {
  Cells cells(int column);

  /** Null where they are not known. */
  @Nullable Extremes extremes(int column);

  /** The size of the values that are too long for their words, uncompressed. */
  long longValueBytes();
}
