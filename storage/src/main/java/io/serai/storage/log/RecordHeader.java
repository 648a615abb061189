package io.serai.storage.log;

import io.serai.storage.encoding.Checksum;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * What precedes each record of the log. Its own checksum also covers its place, so that bytes which
 * merely look like a record, such as a stored copy of one, are never taken for it.
 *
 * @param commit the number of the commit that the record belongs to, or comes before
 * @param length that of the payload, without the padding that aligns the next record
 */
record RecordHeader(long commit, long epoch, int kind, int length, int payloadChecksum) {
  static final int BYTES = 32;
  static final int ALIGNMENT = 8;

  /** A part of a commit that has more to come. */
  static final int PART = 1;

  /** The last part of a commit, or the only one. */
  static final int COMMIT = 2;

  /** The end of a segment, written once the next one exists. */
  static final int NEXT_SEGMENT = 3;

  private static final int CHECKED_BYTES = BYTES - Integer.BYTES;

  /** The header at the start of the bytes, or null if they do not hold an intact one. */
  static @Nullable RecordHeader read(ByteBuffer bytes, long segment, long offset) {
    ByteBuffer in = bytes.slice().order(ByteOrder.LITTLE_ENDIAN);
    RecordHeader header =
        new RecordHeader(in.getLong(), in.getLong(), in.getInt(), in.getInt(), in.getInt());
    boolean plausible = header.kind >= PART && header.kind <= NEXT_SEGMENT && header.length >= 0;
    return plausible && in.getInt() == checksum(in, segment, offset) ? header : null;
  }

  /** Fills in the start of a little-endian buffer. */
  void write(ByteBuffer record, long segment, long offset) {
    record.putLong(commit).putLong(epoch).putInt(kind).putInt(length).putInt(payloadChecksum);
    record.putInt(checksum(record, segment, offset)).rewind();
  }

  /** The distance to the next record. */
  long span() {
    return (BYTES + (long) length + ALIGNMENT - 1) & -ALIGNMENT;
  }

  private static int checksum(ByteBuffer header, long segment, long offset) {
    ByteBuffer checked =
        ByteBuffer.allocate(2 * Long.BYTES + CHECKED_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    checked.putLong(segment).putLong(offset).put(header.slice(0, CHECKED_BYTES));
    return Checksum.of(checked.flip());
  }
}
