package io.serai.warehouse.engine;

import io.serai.catalog.Catalog;
import io.serai.catalog.MirroredTable;
import io.serai.catalog.Relation;
import io.serai.catalog.View;
import io.serai.core.error.Problem;
import io.serai.core.remote.RemoteTables;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a reader needs to know of the sources behind the tables that it reads. */
public interface SourceWatch {
  /** For a warehouse whose sources do not run. */
  SourceWatch NONE = new SourceWatch() {};

  /** Throws the cause if a table's first load is not on its way. */
  default void checkLoading(MirroredTable table) {
    checkReachable(table, "table \"" + table.qualifiedName() + "\" is not loaded yet");
  }

  /**
   * Throws the cause if a table's source is down, and has had its time to come back.
   *
   * @param waiter the message's first words, which say what needs the source
   */
  default void checkReachable(MirroredTable table, String waiter) {}

  /** Whether the type of a table's source allows the modes that keep no copy. */
  default boolean takesQuestions(MirroredTable table) {
    return false;
  }

  /** How to ask a table's source for rows; null if it takes no questions, or has not started. */
  default @Nullable RemoteTables remoteOf(MirroredTable table) {
    return null;
  }

  /** Asks those sources of the relations that are up for new estimates. */
  default void fetchProfiles(Collection<? extends Relation> relations) {}

  /** A notice for each source of these relations that is down, which says since when. */
  default List<Problem> notices(Catalog catalog, Collection<Relation> relations) {
    return List.of();
  }

  /** Returns once the view is at most so far behind its sources, or throws if it stays further. */
  default void awaitFresh(
      Catalog catalog, View view, Duration maxStaleness, Cancellation cancellation) {}
}
