package io.serai.routes.load;

import io.serai.routes.record.Records;
import java.io.IOException;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One thing to read: a file, a message or a rejected row.
 *
 * @param deletes whether its records only name keys to remove
 * @param own as in {@link Message}
 * @param line for a rejected row, where it was in its file
 * @param context for a rejected row, what its format needs
 * @param raw its text, for when it is rejected whole
 * @param startsTransaction whether a vault is to see the rows so far before it
 */
record Item(
    Stamp stamp,
    boolean deletes,
    Map<String, String> own,
    @Nullable Long line,
    @Nullable String context,
    Body body,
    Supplier<String> raw,
    boolean startsTransaction) {
  Item(
      Stamp stamp,
      boolean deletes,
      Map<String, String> own,
      @Nullable Long line,
      @Nullable String context,
      Body body,
      Supplier<String> raw) {
    this(stamp, deletes, own, line, context, body, raw, false);
  }

  /** Sends the records, as often as it is asked. */
  @FunctionalInterface
  interface Body {
    void read(Records records) throws IOException;
  }
}
