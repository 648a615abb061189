package io.serai.storage.log;

/**
 * A place in the log between two commits.
 *
 * @param commits how many commits lie before it
 * @param epoch that of the writer of the last of them
 */
public record LogPosition(long segment, long offset, long commits, long epoch) {
  public static final LogPosition START = new LogPosition(1, 0, 0, 0);

  LogPosition inNextSegment() {
    return new LogPosition(segment + 1, 0, commits, epoch);
  }
}
