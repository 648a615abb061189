package io.serai.storage.chunk;

import io.serai.storage.encoding.ColumnWriter;
import io.serai.storage.encoding.Output;
import java.lang.ref.SoftReference;
import java.nio.ByteBuffer;

/** Makes the bytes of chunks' files. An instance serves one thread. */
final class ChunkEncoder {
  /** They grow to the size of a chunk, which is worth keeping only while memory is to spare. */
  private SoftReference<Buffers> kept = new SoftReference<>(null);

  private record Buffers(Output file, ColumnWriter writer) {}

  /** The result is lent until the next call. */
  ByteBuffer encode(Chunk chunk, MemoryColumns values, int rows) {
    Buffers buffers = kept.get();
    if (buffers == null) {
      buffers = new Buffers(new Output(), new ColumnWriter());
      kept = new SoftReference<>(buffers);
    }
    Output out = buffers.file();
    out.truncate(0);
    ChunkFile.write(out, chunk.serial(), values, rows, buffers.writer());
    return out.from(0);
  }
}
