package io.serai.core.source;

import io.serai.core.error.Problem;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.remote.RemoteTables;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/**
 * The link to one source. Methods other than {@link #sync}, {@link #space} and {@link #health}
 * never overlap.
 */
public interface Connector {
  /**
   * The identity under which an administrator has installed what capture needs for these options,
   * if no source uses that yet. A new source takes it in place of its own. Changes nothing.
   */
  default Optional<String> preparedIdentity() {
    return Optional.empty();
  }

  /**
   * Checks the source, installs what capture needs and lists the chosen tables. If it fails, it
   * leaves nothing behind.
   */
  List<SourceTable> attach(Consumer<Problem> notices);

  /** Checks that these settings reach the source that {@code position} was taken from. */
  void verify(String position);

  /** Starts to feed the warehouse, in the background, reconnecting as often as it takes. */
  void start(SourceContext context);

  /**
   * Feeds nothing until the next {@link #start}, but goes on guarding the source against the log
   * that it keeps meanwhile. No call is made on the context after this returns.
   */
  void pause();

  /** Stops feeding and guarding. No call is made on the context after this returns. */
  void stop();

  /** Removes all that {@link #attach} installed, or as much of it as is there. */
  void detach();

  /** What {@link #detach} has left for an administrator to remove, as a notice. */
  default Optional<Problem> leftover() {
    return Optional.empty();
  }

  /**
   * Completes once all that the source had committed before the call is visible. Fails, naming the
   * source, if that cannot be reached or has stopped.
   */
  CompletableFuture<Void> sync();

  /** Reads the table again, and completes once the difference is visible. */
  CompletableFuture<Void> reload(long tableId);

  /**
   * Checks the options of a table that a person has declared or altered, and completes it. The
   * connector is stopped while the result is stored, and finds it in its context afterwards.
   *
   * @return the table with the connector's own columns, and then any child tables
   */
  default List<SourceTable> declare(SourceTable table) {
    throw followsItsDatabase();
  }

  static SeraiException followsItsDatabase() {
    return SqlState.WRONG_OBJECT_TYPE
        .error("the tables of this source follow those of its database")
        .hint("Make or alter the table there.");
  }

  /** Loads a table's rejected rows again, and completes once the outcome is visible. */
  default CompletableFuture<Void> retry(long tableId) {
    return reload(tableId);
  }

  /**
   * Loads a client's file into a declared table, unless the outcome is already done. The result
   * completes once that is visible.
   */
  default CompletableFuture<Void> load(
      long tableId, Upload file, CompletableFuture<LoadAudit> outcome) {
    throw takesNoFiles();
  }

  static SeraiException takesNoFiles() {
    return SqlState.WRONG_OBJECT_TYPE
        .error("the tables of this source do not take files")
        .hint("Name a local table, or one of a files source.");
  }

  /** How to ask for rows, if this type of source can answer exactly. */
  default Optional<RemoteTables> remote() {
    return Optional.empty();
  }

  /**
   * Asks a database for the sizes of all that is in the source's schema, over a connection of its
   * own. It is empty for any other kind of source.
   */
  default Optional<List<StoredObject>> space() {
    return Optional.empty();
  }

  SourceHealth health();
}
