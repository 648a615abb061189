package io.serai.storage.log;

import io.serai.storage.encoding.Checksum;
import io.serai.storage.encoding.Output;
import io.serai.storage.folder.Disk;
import io.serai.storage.folder.NumberedFiles;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/**
 * Appends commits to the log. A small commit is one write and one sync; a large one streams out in
 * parts. Nothing of a commit is written until the one before it is on disk, which is what lets
 * {@link LogReader} tell damage from a torn tail.
 */
public final class LogWriter implements Closeable {
  /** A sync is much cheaper over blocks that already exist, so zeros are written ahead. */
  private static final ByteBuffer ZEROS = ByteBuffer.allocateDirect(256 << 10).asReadOnlyBuffer();

  private final NumberedFiles segments;
  private final long segmentBytes;
  private final int recordBytes;
  private final long epoch;
  private Output record = emptyRecord();
  private FileChannel channel;
  private LogPosition committed;
  private long offset;
  private long allocated;
  private long bytesWritten;

  /**
   * Cuts off whatever follows {@code end}, and goes on from there in a new epoch: the one that was
   * claimed, unless the log has seen that already.
   */
  public LogWriter(
      NumberedFiles segments,
      OpenSegments last,
      LogPosition end,
      long segmentBytes,
      int recordBytes)
      throws IOException {
    this.segments = segments;
    this.segmentBytes = segmentBytes;
    this.recordBytes = recordBytes;
    this.epoch = Math.max(segments.work().epoch(), end.epoch() + 1);
    this.committed = end;
    this.offset = end.offset();
    this.allocated = offset;
    FileChannel inherited = last.take(end.segment());
    this.channel = inherited == null ? newSegment(end.segment()) : cut(inherited, offset);
  }

  public long epoch() {
    return epoch;
  }

  /** Where to write the next entry. Call {@link #endEntry} after it. */
  public Output entry() {
    return record;
  }

  public void endEntry() throws IOException {
    if (record.size() >= recordBytes) {
      writeRecord(RecordHeader.PART);
    }
  }

  /** Whether any entry waits for its commit. */
  public boolean hasEntries() {
    return record.size() > RecordHeader.BYTES || offset > committed.offset();
  }

  /** Makes the entries durable. */
  public void commit() throws IOException {
    writeRecord(RecordHeader.COMMIT);
    // Large commits would only write everything twice.
    if (offset > allocated && offset - committed.offset() < ZEROS.capacity() / 8) {
      Disk.write(channel, ZEROS, offset);
      allocated = offset + ZEROS.capacity();
    }
    channel.force(false);
    committed = new LogPosition(committed.segment(), offset, committed.commits() + 1, epoch);
  }

  /** Moves on to a new segment if this one is full, so that a checkpoint can delete it. */
  public void rotateIfFull() throws IOException {
    if (offset >= segmentBytes) {
      rotate();
    }
  }

  /** Between commits, moves on to a new segment. */
  public void rotate() throws IOException {
    FileChannel next = newSegment(committed.segment() + 1);
    try (FileChannel full = channel) {
      try {
        writeRecord(RecordHeader.NEXT_SEGMENT);
        full.force(false);
      } finally {
        channel = next;
        committed = committed.inNextSegment();
        offset = 0;
        allocated = 0;
      }
    }
    // A successor's copy of the full segment may lack its end. The new one must then stay empty.
    segments.work().check();
  }

  /** The end of the last commit. */
  public LogPosition position() {
    return committed;
  }

  public long bytesWritten() {
    return bytesWritten;
  }

  /**
   * Cuts off the zeros and any unfinished commit. After a failed sync, that commit may be readable
   * from the page cache and yet never reach the disk, so the next start must not find it.
   */
  @Override
  public void close() throws IOException {
    try (FileChannel last = channel) {
      if (last.isOpen()) {
        last.truncate(committed.offset());
      }
    }
  }

  private void writeRecord(int kind) throws IOException {
    ByteBuffer payload = record.from(RecordHeader.BYTES);
    RecordHeader header =
        new RecordHeader(
            committed.commits() + 1, epoch, kind, payload.remaining(), Checksum.of(payload));
    while (record.size() < header.span()) {
      record.putByte(0);
    }
    ByteBuffer bytes = record.from(0);
    header.write(bytes, committed.segment(), offset);
    Disk.write(channel, bytes, offset);
    offset += header.span();
    bytesWritten += header.span();
    if (header.span() > 4L * recordBytes) {
      record = emptyRecord();
    }
    record.truncate(RecordHeader.BYTES);
  }

  private FileChannel newSegment(long segment) throws IOException {
    return cut(segments.work().install(segments.file(segment), file -> {}), 0);
  }

  /** Makes a segment durable at a length, and its name too. */
  private FileChannel cut(FileChannel opened, long length) throws IOException {
    try {
      opened.truncate(length).force(true);
      Disk.syncDirectory(segments.directory());
      return opened;
    } catch (IOException e) {
      opened.close();
      throw e;
    }
  }

  private static Output emptyRecord() {
    Output record = new Output();
    record.reserve(RecordHeader.BYTES);
    return record;
  }
}
