package io.serai.core.source;

import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.value.Value;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The warehouse as a connector sees it. What it reports is durable. */
public interface SourceContext {
  /** The position of the source's last committed transaction; null before the first. */
  @Nullable String position();

  List<Mirror> tables();

  /** What the source's transactions have {@linkplain SourceTransaction#note noted}, by name. */
  Map<String, String> notes();

  /** Sends the rows of one of {@link #tables}, in its layout. */
  void scan(long table, BatchSink sink);

  /**
   * Sends the rows with this value at a place in the layout, and perhaps others. It builds no
   * index, and gains only where such rows were stored together.
   */
  default void scan(long table, int place, Value value, BatchSink sink) {
    scan(table, sink);
  }

  /** Sends the rows that have these keys, and perhaps others. The batch has the key's columns. */
  default void lookup(long table, Batch keys, BatchSink sink) {
    scan(table, sink);
  }

  /** The same for other columns than the key's, which are given by their places in the layout. */
  default void lookup(long table, List<Integer> places, Batch values, BatchSink sink) {
    scan(table, sink);
  }

  /** Sends a table's rejected rows as they are now, which is perhaps corrected. */
  void rejections(long table, Consumer<Rejection.Stored> sink);

  /** The constraints of a declared table, for batches in the layout of this description. */
  RowChecks checks(SourceTable table);

  /**
   * Whether a vault records each of the source's transactions. Those that commit as one must then
   * be {@linkplain SourceTransaction#endOfTransaction parted}.
   */
  default boolean keepsHistory() {
    return false;
  }

  /** Starts the source's next transaction. */
  SourceTransaction begin();

  /**
   * A source table and the warehouse's copy of it.
   *
   * @param id the table that edits name
   * @param loaded whether its first load has committed
   */
  record Mirror(long id, SourceTable table, boolean loaded) {}
}
