package io.serai.storage.table;

import io.serai.core.memory.Allowance;
import io.serai.storage.chunk.Chunk;
import io.serai.storage.chunk.ScratchChunks;

/** Decides where a table's chunks live. */
public interface ChunkKeeper {
  /** For tables that are gone after a restart. */
  static ChunkKeeper withoutFiles(Allowance memory) {
    ScratchChunks chunks = new ScratchChunks(memory);
    return new ChunkKeeper() {
      /** Above those of all files. They must rise, to tell which chunks came before a reshape. */
      private long nextSerial = Long.MAX_VALUE / 2;

      @Override
      public long nextSerial() {
        return nextSerial++;
      }

      @Override
      public void sealed(Chunk chunk) {
        chunks.hold(chunk);
      }

      @Override
      public void evict(Chunk chunk) {
        chunks.evict(chunk);
      }
    };
  }

  long nextSerial();

  /** Hears of a chunk that will not grow any more. It may make the writer wait. */
  void sealed(Chunk chunk);

  /** The same for one that compaction has written. */
  default void compacted(Chunk chunk) {
    sealed(chunk);
  }

  /** The same for one that must leave the heap, however small. */
  default void evict(Chunk chunk) {
    sealed(chunk);
  }
}
