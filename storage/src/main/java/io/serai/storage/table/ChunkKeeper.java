package io.serai.storage.table;

import io.serai.storage.chunk.Chunk;

/** Decides where a table's chunks live. */
public interface ChunkKeeper {
  /** Leaves them in memory. */
  ChunkKeeper MEMORY =
      new ChunkKeeper() {
        @Override
        public long nextSerial() {
          return 0;
        }

        @Override
        public void sealed(Chunk chunk) {}
      };

  long nextSerial();

  /** Hears of a chunk that will not grow any more. It may make the writer wait. */
  void sealed(Chunk chunk);
}
