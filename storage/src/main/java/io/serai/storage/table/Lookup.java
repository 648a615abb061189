package io.serai.storage.table;

import io.serai.core.column.Column;
import io.serai.core.column.Hashes;
import io.serai.storage.chunk.Chunk;
import java.util.Objects;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** Finds given keys in one version. An instance serves one thread. */
final class Lookup {
  private final Version version;
  private final Column[] keys;
  private final KeyMatcher matcher;
  private final LongPredicate hasSoughtKey = this::hasSoughtKey;
  private int soughtRow;
  private @Nullable Chunk chunk;
  private int offset;

  /** Takes a column for each part of the table's key. */
  Lookup(Version version, Column[] keys) {
    this.version = version;
    this.keys = keys;
    this.matcher = new KeyMatcher(version.shape());
  }

  long count(int row) {
    return id(row) == KeyIndex.NONE ? 0 : Objects.requireNonNull(chunk).copies(offset);
  }

  /** The id of the row with one of the keys, or {@link KeyIndex#NONE}. */
  long id(int row) {
    soughtRow = row;
    return version.find(Hashes.ofRow(keys, row), hasSoughtKey);
  }

  private boolean hasSoughtKey(long id) {
    if (id >= version.idLimit()) {
      return false;
    }
    Chunk holder = version.chunks().holding(id);
    chunk = holder;
    offset = holder.rowsBefore(id);
    return matcher.hasKey(holder, offset, keys, soughtRow);
  }
}
