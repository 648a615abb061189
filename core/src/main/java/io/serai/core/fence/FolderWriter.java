package io.serai.core.fence;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;

/** Changes files in the data folder, and fails once its warehouse is closed or has a successor. */
public interface FolderWriter {
  /** Writes a whole file, durably and private to its owner. A crash leaves it or the one before. */
  void replace(Path file, ByteBuffer contents) throws IOException;

  /** Deletes a file, or a directory with all in it, if it exists. */
  void delete(Path file) throws IOException;
}
