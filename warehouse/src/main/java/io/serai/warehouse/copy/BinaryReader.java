package io.serai.warehouse.copy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.serai.core.column.Column;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.value.BinaryFormat;
import io.serai.core.value.ValueFormat;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads COPY's binary format. */
final class BinaryReader implements RowReader {
  static final String SIGNATURE = "PGCOPY\n\377\r\n\0";

  /** As a row's number of fields it ends the data, and as a field's length it means NULL. */
  static final int NONE = -1;

  private final CopyInput in;
  private final Destination destination;
  private final ReadRows rows;
  private final ValueFormat[] formats;
  private long row;
  private int column = -1;
  private boolean hasEnded;

  BinaryReader(CopyInput in, Destination destination) {
    this.in = in;
    this.destination = destination;
    this.rows = new ReadRows(destination.types());
    this.formats = destination.newFormats();
  }

  @Override
  public @Nullable ReadRows next() {
    rows.batch.clear();
    try {
      while (!hasEnded && !rows.batch.isFull()) {
        hasEnded = !read(rows.batch.columns());
      }
    } catch (SeraiException failure) {
      throw failure.within(
          destination.context(row)
              + (column < 0 ? "" : ", column " + destination.names().get(column)));
    } catch (IOException e) {
      throw destination.unreadable(e).within(destination.context(row));
    }
    return rows.batch.isEmpty() ? null : rows;
  }

  @Override
  public long line() {
    return row;
  }

  private boolean read(Column[] columns) throws IOException {
    if (row++ == 0) {
      readHeader();
    }
    int count = in.has(1) ? integer(Short.BYTES) : NONE;
    if (count == NONE) {
      if (in.has(1)) {
        throw malformed("received copy data after EOF marker");
      }
      return false;
    }
    if (count != columns.length) {
      throw malformed("row field count is " + count + ", expected " + columns.length);
    }
    for (column = 0; column < count; column++) {
      Column target = columns[column];
      int length = integer(Integer.BYTES);
      if (length == NONE) {
        target.appendNull();
      } else {
        int from = take(length);
        target.append(formats[column].parse(in.bytes, from, length, target.heap()));
      }
    }
    column = -1;
    rows.endRow(row);
    return true;
  }

  private void readHeader() throws IOException {
    if (!in.accept(SIGNATURE.getBytes(ISO_8859_1))) {
      throw malformed("COPY file signature not recognized");
    }
    if (integer(Integer.BYTES) >>> Short.SIZE != 0) {
      throw malformed("unrecognized critical flags in COPY file header");
    }
    take(integer(Integer.BYTES));
  }

  private int integer(int length) throws IOException {
    int from = take(length);
    return (int) BinaryFormat.readInteger(in.bytes, from, length);
  }

  /** Passes over some bytes, and says where they start. */
  private int take(int length) throws IOException {
    if (length < 0) {
      throw malformed("invalid field size");
    }
    if (!in.has(length)) {
      throw malformed("unexpected EOF in COPY data");
    }
    in.start += length;
    return in.start - length;
  }

  private static SeraiException malformed(String message) {
    return SqlState.BAD_COPY_FILE_FORMAT.error(message);
  }
}
