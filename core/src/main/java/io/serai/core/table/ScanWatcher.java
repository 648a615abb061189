package io.serai.core.table;

/** Hears how a scan gets on, from each thread that takes part. It stops the scan by throwing. */
@FunctionalInterface
public interface ScanWatcher {
  ScanWatcher NONE = (rows, skipped, kept) -> {};

  /**
   * Hears of one chunk.
   *
   * @param rows those that it stores, removed ones included
   * @param skipped those of them that were passed over unread
   * @param kept those that were read, and that the filters let through
   */
  void scanned(int rows, int skipped, int kept);
}
