package io.serai.storage.table;

import io.serai.core.memory.Allowance;
import io.serai.storage.chunk.Chunk;
import io.serai.storage.chunk.Shape;
import it.unimi.dsi.fastutil.longs.Long2LongMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows that a bag held when it lost a column or its key. Their hashes changed then, and
 * some may have become equal. The reshape only notes which rows they are: whichever thread first
 * needs or {@linkplain Version#tendIndexes tends} this index builds it, and it never changes
 * afterwards. Its users skip the rows that have been removed since.
 */
final class InheritedRows {
  private final Shape shape;
  private final long idLimit;
  private final long stamp;
  private final Allowance memory;

  /** Guarded by this, and let go once they are indexed. */
  private List<Chunk> chunks;

  private volatile @Nullable Chains chains;

  /** For each hash, the ids of its rows from the highest down. */
  record Chains(KeyIndex firsts, Long2LongMap links) {
    long first(long hash) {
      return firsts.find(hash, any -> true);
    }

    /** {@link KeyIndex#NONE} after the last. */
    long after(long id) {
      return links.isEmpty() ? KeyIndex.NONE : links.get(id);
    }

    private void add(long hash, long id) {
      long first = first(hash);
      if (first == KeyIndex.NONE) {
        firsts.add(hash, id);
      } else {
        firsts.replace(hash, first, id);
        links.put(id, first);
      }
    }
  }

  /** The rows below an id that are live at a stamp. */
  InheritedRows(Shape shape, ChunkList chunks, long idLimit, long stamp, Allowance memory) {
    this.memory = memory;
    this.shape = shape;
    this.chunks = chunks.all();
    this.idLimit = idLimit;
    this.stamp = stamp;
  }

  @Nullable Chains chainsIfBuilt() {
    return chains;
  }

  Chains chains() {
    return chains(() -> {});
  }

  /** Takes a step that is run now and then, and stops the work by throwing. */
  Chains chains(Runnable checkIn) {
    Chains built = chains;
    return built == null ? build(checkIn) : built;
  }

  private synchronized Chains build(Runnable checkIn) {
    Chains known = chains;
    if (known != null) {
      return known;
    }
    Chains built = new Chains(new KeyIndex(memory::longs), new Long2LongOpenHashMap());
    KeyHasher hasher = new KeyHasher(shape);
    for (Chunk chunk : chunks) {
      checkIn.run();
      hasher.visit(
          chunk,
          0,
          chunk.rowsBefore(idLimit),
          stamp,
          built.firsts,
          (id, hash, key, row) -> built.add(hash, id));
    }
    chains = built;
    chunks = List.of();
    return built;
  }
}
