package io.serai.maintenance.star;

import io.serai.core.column.Batch;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.memory.Scratch;
import io.serai.core.table.Edit;
import io.serai.core.type.Type;
import io.serai.maintenance.state.StateStore;
import io.serai.storage.encoding.EditFormat;
import io.serai.storage.encoding.Input;
import io.serai.storage.encoding.Output;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Compressed batches in a temporary file, to be read in any order. It counts as scratch space. */
final class BlockFile implements AutoCloseable {
  private final List<Type> types;
  private final StateStore account;
  private final EditFormat format = new EditFormat();
  private final Output encoded = new Output();
  private @Nullable RandomAccessFile file;
  private long size;

  /** Where a batch lies. */
  record Place(long offset, int length) {}

  BlockFile(List<Type> types, StateStore state) {
    this.account = state.child();
    this.types = types;
  }

  Place write(Batch rows) {
    encoded.truncate(0);
    format.write(encoded, new Edit.Rows(0, rows));
    Place place = new Place(size, encoded.size());
    account.chargeScratch(place.length());
    try {
      seek(size).write(encoded.from(0).array(), 0, place.length());
    } catch (IOException e) {
      throw failed(e);
    }
    size += place.length();
    return place;
  }

  Batch read(Place place) {
    byte[] bytes = new byte[place.length()];
    try {
      seek(place.offset()).readFully(bytes);
    } catch (IOException e) {
      throw failed(e);
    }
    return ((Edit.Rows) EditFormat.read(new Input(ByteBuffer.wrap(bytes)), any -> types)).rows();
  }

  @Override
  public void close() {
    account.close();
    try {
      if (file != null) {
        file.close();
      }
    } catch (IOException e) {
      throw failed(e);
    }
  }

  private RandomAccessFile seek(long offset) throws IOException {
    if (file == null) {
      file = Scratch.newFile();
    }
    file.seek(offset);
    return file;
  }

  private static SeraiException failed(IOException cause) {
    return SqlState.IO_ERROR
        .error("could not sort rows in a temporary file: " + cause.getMessage())
        .hint("Free some space on the disk of the data folder.")
        .causedBy(cause);
  }
}
