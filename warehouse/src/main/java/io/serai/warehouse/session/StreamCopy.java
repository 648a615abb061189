package io.serai.warehouse.session;

import io.serai.core.column.Heap;
import io.serai.core.error.SqlState;
import io.serai.warehouse.CopyOutput;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** Gives an embedded COPY the Java stream that stands for STDIN or STDOUT. */
final class StreamCopy {
  private StreamCopy() {}

  static ResultCollector from(InputStream data) {
    return new ResultCollector() {
      @Override
      public InputStream copyIn(boolean binary, int columns, Runnable check) {
        return data;
      }
    };
  }

  static ResultCollector to(OutputStream data) {
    Buffer buffer = new Buffer(data);
    return new ResultCollector() {
      @Override
      public CopyOutput copyOut(boolean binary, int columns) {
        return buffer;
      }

      @Override
      public void idle() {
        buffer.finish();
      }
    };
  }

  private static final class Buffer implements CopyOutput {
    private static final int FULL_BYTES = 64 << 10;

    private final OutputStream data;
    private final Heap rows = new Heap();

    Buffer(OutputStream data) {
      this.data = data;
    }

    @Override
    public Heap beginRow() {
      return rows;
    }

    @Override
    public void endRow() {
      if (rows.size() >= FULL_BYTES) {
        finish();
      }
    }

    @Override
    public void finish() {
      try {
        data.write(rows.bytes(), 0, rows.size());
        data.flush();
        rows.truncate(0);
      } catch (IOException e) {
        throw SqlState.IO_ERROR.error("could not write COPY data: " + e.getMessage()).causedBy(e);
      }
    }
  }
}
