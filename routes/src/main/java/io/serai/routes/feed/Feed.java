package io.serai.routes.feed;

import io.serai.core.error.Problem;
import io.serai.core.error.SeraiException;
import io.serai.core.source.Connector;
import io.serai.core.source.LoadAudit;
import io.serai.core.source.SourceTable;
import io.serai.core.source.StoredObject;
import io.serai.core.source.Upload;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/**
 * What is particular to a kind of source that keeps nothing for Serai's sake. A {@link
 * FeedConnector} gives it a route, a thread, retries and a queue of requests.
 */
public interface Feed {
  /** As {@link Connector#attach}. */
  List<SourceTable> attach(Consumer<Problem> notices);

  /** As {@link Connector#verify}. */
  void verify(String position);

  /**
   * Feeds the warehouse, from what that has made durable, until it fails or is interrupted. It is
   * run again after a failure, whose {@link Outlook} says how soon, and at once if it returns.
   */
  void run(Attempt attempt) throws Exception;

  /** Ends any wait of {@link #run} that an interrupt does not, from another thread. */
  default void abort() {}

  /** Says what a failure of {@link #run} means for this source, and what mends it. */
  default SeraiException explain(Throwable failure) {
    return SeraiException.from(failure);
  }

  /** Takes the file of a {@link Connector#load}, from another thread. A SYNC request follows. */
  default void receive(long table, Upload file, CompletableFuture<LoadAudit> outcome) {
    throw Connector.takesNoFiles();
  }

  /** As {@link Connector#declare}. */
  default List<SourceTable> declare(SourceTable table) {
    throw Connector.followsItsDatabase();
  }

  /** As {@link Connector#space}. */
  default Optional<List<StoredObject>> space() {
    return Optional.empty();
  }
}
