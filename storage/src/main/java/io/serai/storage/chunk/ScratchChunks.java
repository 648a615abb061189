package io.serai.storage.chunk;

import io.serai.core.error.SeraiException;
import io.serai.core.memory.Allowance;
import io.serai.core.memory.Scratch;
import java.nio.ByteBuffer;

/**
 * Holds the sealed chunks of tables that have no files: on the heap while there is room, and
 * otherwise compressed, in scratch space. Only the writer may use it.
 */
public final class ScratchChunks {
  private final Allowance memory;
  private final ChunkEncoder encoder = new ChunkEncoder();

  public ScratchChunks(Allowance memory) {
    this.memory = memory;
  }

  public void hold(Chunk chunk) {
    if (!memory.admits(chunk.body().columns(), chunk.reservedBytes())) {
      evict(chunk);
    }
  }

  public void evict(Chunk chunk) {
    if (chunk.body().columns() instanceof MemoryColumns values) {
      ByteBuffer encoded = encoder.encode(chunk, values, chunk.size());
      try {
        chunk.body().readFrom(ChunkFile.inScratch(Scratch.copyOf(encoded)));
      } catch (SeraiException failure) {
        memory.keepInReserve(values, chunk.reservedBytes(), failure);
      }
    }
  }
}
