package io.serai.sql.system;

import io.serai.catalog.Relation;
import io.serai.catalog.Sequence;
import io.serai.core.error.SeraiException;
import io.serai.core.type.Type;
import io.serai.sql.syntax.ClientStatement;
import java.time.Instant;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** What the system catalog shows of a session, beyond the definitions that it sees. */
public interface SessionFacts {
  /** For a text that is bound outside any session. */
  SessionFacts NONE = new SessionFacts() {};

  /** A run-time parameter. */
  record Setting(String name, String value, String initial, String description, boolean isFixed) {}

  /** A cursor that DECLARE has opened. */
  record Cursor(ClientStatement.Declare declaration, Instant openedAt) {}

  /** A prepared statement that has a name. */
  record Prepared(String name, String text, List<Type> parameterTypes) {}

  /**
   * A place where a search has found its words.
   *
   * @param column null for the name or the comment of the table itself
   * @param foundIn data, name or comment
   */
  record Hit(String table, @Nullable String column, long hits, String foundIn) {}

  /** The number that PostgreSQL's clients take for a process id. */
  default int id() {
    return 0;
  }

  default long rowCount(Relation relation) {
    return 0;
  }

  default List<Setting> settings() {
    return List.of();
  }

  /**
   * Changes a setting, and gives its new value.
   *
   * @param value null for its default
   */
  default String set(String name, @Nullable String value, boolean local) {
    throw SeraiException.unsupported("set_config outside a session");
  }

  default List<Cursor> cursors() {
    return List.of();
  }

  default List<Prepared> preparedStatements() {
    return List.of();
  }

  /** Gives a sequence's next value at each call. It belongs to no session, so plans may keep it. */
  default LongSupplier counter(Sequence sequence) {
    throw SeraiException.unsupported("a sequence outside a session");
  }

  /** The rows of {@code search(text)}. */
  default List<Hit> search(String text) {
    throw SeraiException.unsupported("search outside a session");
  }
}
