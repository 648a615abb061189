package io.serai.storage.chunk;

import io.serai.storage.encoding.ColumnWriter;
import io.serai.storage.encoding.Output;
import io.serai.storage.folder.Disk;
import io.serai.storage.folder.NumberedFiles;
import java.io.IOException;
import java.nio.file.Path;

/** Saves chunks to files named by their serial numbers, and loads them. One thread saves. */
public final class ChunkFiles {
  private final NumberedFiles files;
  private final ColumnWriter writer = new ColumnWriter();

  public ChunkFiles(NumberedFiles files) {
    this.files = files;
  }

  /**
   * Makes sure that a chunk's file holds at least its first rows. A longer file replaces a shorter
   * one, and serves any checkpoint that named that. A sealed chunk is read from its file from now.
   */
  public void save(Chunk chunk, int rows) throws IOException {
    boolean sealed = chunk.isSealed();
    int wanted = sealed ? chunk.size() : rows;
    Path path = files.file(chunk.serial());
    if (chunk.savedRows() < wanted) {
      Output out = new Output();
      ChunkFile.write(out, chunk, wanted, writer);
      Disk.replace(path, out.from(0));
      chunk.saved(wanted);
      if (sealed) {
        chunk.readFrom(ChunkFile.open(path, chunk.shape(), chunk.serial(), wanted));
      }
    }
  }

  /** A sealed chunk of the first rows of a file. */
  public Chunk load(Shape shape, long serial, int rows) throws IOException {
    ChunkFile file = ChunkFile.open(files.file(serial), shape, serial, rows);
    return Chunk.stored(serial, shape, file, rows);
  }
}
