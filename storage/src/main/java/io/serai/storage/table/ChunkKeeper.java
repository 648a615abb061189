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
      @Override
      public long nextSerial() {
        return 0;
      }

      @Override
      public void sealed(Chunk chunk) {
        chunks.hold(chunk);
      }
    };
  }

  long nextSerial();

  /** Hears of a chunk that will not grow any more. It may make the writer wait. */
  void sealed(Chunk chunk);
}
