package io.serai.warehouse;

import org.jspecify.annotations.Nullable;

/** A statement whose rows are taken a few at a time. It ends with its transaction. */
public interface Cursor extends AutoCloseable {
  /**
   * Sends the columns, and then up to so many rows. A subscription sends only those that it has,
   * and waits for one at least in every fetch but the first.
   *
   * @return what the statement did, once it has run out of rows; else null
   */
  @Nullable CommandTag fetch(long maxRows, ResultSink sink);

  @Override
  void close();
}
