package io.serai.core.source;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The warehouse as a connector sees it. What it reports is durable. */
public interface SourceContext {
  /** The position of the source's last committed transaction; null before the first. */
  @Nullable String position();

  List<Mirror> tables();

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
