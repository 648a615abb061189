package io.serai.storage.log;

import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.serai.storage.encoding.Checksum;
import io.serai.storage.encoding.Input;
import io.serai.storage.folder.Disk;
import io.serai.storage.folder.NumberedFiles;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads the log after a checkpoint, in two passes: the first finds the last whole commit, so that
 * the second can apply commits of any size as it reads them.
 */
public final class LogReader {
  private static final Logger LOG = LoggerFactory.getLogger(LogReader.class);
  private static final int WINDOW_BYTES = 1 << 20;

  private final Path segments;
  private final LogPosition start;
  private LogPosition end;

  private record LogRecord(RecordHeader header, ByteBuffer payload) {}

  private LogReader(Path segments, LogPosition start) {
    this.segments = segments;
    this.start = start;
    this.end = start;
  }

  /** Checks the log from a position on, and changes nothing. A torn tail passes; damage fails. */
  public static LogReader verify(Path segments, LogPosition start) throws IOException {
    LogReader reader = new LogReader(segments, start);
    boolean more = !start.equals(LogPosition.START) || !NumberedFiles.numbers(segments).isEmpty();
    while (more) {
      more = reader.verifySegment();
    }
    for (long segment : NumberedFiles.numbers(segments)) {
      // An empty one is left by a crash just before the log moved on to it.
      if (segment > reader.end.segment() && Files.size(NumberedFiles.file(segments, segment)) > 0) {
        throw Disk.damaged(
            NumberedFiles.file(segments, reader.end.segment()), "ends before the log does");
      }
    }
    return reader;
  }

  /** The end of the last whole commit. */
  public LogPosition end() {
    return end;
  }

  /** Takes the entries of one record. */
  public interface Player {
    void play(Input entries) throws IOException;
  }

  /** Hands over the entries of each record up to {@link #end}, and returns their size. */
  public long replay(Player player) throws IOException {
    long bytes = 0;
    for (long segment = start.segment();
        !end.equals(start) && segment <= end.segment();
        segment++) {
      try (FileChannel channel = Disk.open(NumberedFiles.file(segments, segment), READ, WRITE)) {
        // A process that was killed may have left its last record in the page cache only.
        channel.force(false);
        long offset = segment == start.segment() ? start.offset() : 0;
        while (segment < end.segment() || offset < end.offset()) {
          LogRecord record = read(channel, segment, offset);
          if (record == null) {
            throw Disk.damaged(
                NumberedFiles.file(segments, segment), "changed while it was being read");
          }
          if (record.header.kind() == RecordHeader.NEXT_SEGMENT) {
            break;
          }
          player.play(new Input(record.payload));
          offset += record.header.span();
          bytes += record.header.span();
        }
      }
    }
    return bytes;
  }

  /** Moves the end past the commits of its segment, and tells whether another segment follows. */
  private boolean verifySegment() throws IOException {
    Path file = NumberedFiles.file(segments, end.segment());
    if (!Files.exists(file)) {
      throw Disk.damaged(file, "is missing");
    }
    try (FileChannel channel = Disk.open(file, READ)) {
      long offset = end.offset();
      if (channel.size() < offset) {
        throw Disk.damaged(file, "is shorter than the checkpoint says");
      }
      for (LogRecord record; (record = read(channel, end.segment(), offset)) != null; ) {
        RecordHeader header = record.header;
        if (header.commit() != end.commits() + 1 || header.epoch() < end.epoch()) {
          throw Disk.damaged(file, "has a record out of sequence at byte " + offset);
        }
        offset += header.span();
        if (header.kind() == RecordHeader.NEXT_SEGMENT) {
          end = end.inNextSegment();
          return true;
        } else if (header.kind() == RecordHeader.COMMIT) {
          end = new LogPosition(end.segment(), offset, header.commit(), header.epoch());
        }
      }
      verifyTail(channel, file, offset);
      return false;
    }
  }

  /**
   * Parts of the unfinished commit may lie anywhere in the tail, since a disk reorders writes. But
   * a later commit there proves that this one was once whole.
   */
  private void verifyTail(FileChannel channel, Path file, long unreadable) throws IOException {
    boolean torn = unreadable > end.offset();
    for (long from = unreadable; from < channel.size(); from += WINDOW_BYTES) {
      int length = (int) Math.min(WINDOW_BYTES + RecordHeader.BYTES, channel.size() - from);
      ByteBuffer window = Disk.read(channel, from, length);
      for (int at = 0; at + RecordHeader.BYTES <= length; at += RecordHeader.ALIGNMENT) {
        long commit = window.getLong(at);
        torn |= commit != 0;
        if (commit > end.commits() + 1
            && RecordHeader.read(window.position(at), end.segment(), from + at) != null) {
          throw Disk.damaged(
              file, "fails its checksum at byte " + unreadable + ", and later commits follow");
        }
      }
    }
    if (torn) {
      LOG.warn("discarding an unfinished commit at byte {} of {}", end.offset(), file);
    }
  }

  /** The record at an offset, or null if there is no whole and intact one. */
  private static @Nullable LogRecord read(FileChannel channel, long segment, long offset)
      throws IOException {
    long left = channel.size() - offset;
    if (left < RecordHeader.BYTES) {
      return null;
    }
    RecordHeader header =
        RecordHeader.read(Disk.read(channel, offset, RecordHeader.BYTES), segment, offset);
    if (header == null || header.span() > left) {
      return null;
    }
    ByteBuffer payload = Disk.read(channel, offset + RecordHeader.BYTES, header.length());
    return Checksum.of(payload) == header.payloadChecksum() ? new LogRecord(header, payload) : null;
  }
}
