package io.serai.routes.postgres;

import io.serai.core.error.Problem;
import io.serai.core.error.SqlState;
import io.serai.core.source.SourceContext;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The warehouse's definitions, for threads that may outlast the connector's run. */
final class KnownTables {
  private final Options options;
  private final SourceContext context;
  private @Nullable Problem stopped;

  KnownTables(Options options, SourceContext context) {
    this.options = options;
    this.context = context;
  }

  synchronized void stop(Problem reason) {
    stopped = reason;
  }

  synchronized void throwIfStopped() {
    if (stopped != null) {
      throw stopped.toException();
    }
  }

  synchronized List<Mirror> all() {
    throwIfStopped();
    return context.tables().stream().map(Mirror::of).toList();
  }

  /** These tables, by their ids. Throws if one is gone or cannot be read. */
  synchronized Map<Long, Mirror> readable(Set<Long> ids) {
    throwIfStopped();
    Map<Long, Mirror> found = new HashMap<>();
    for (SourceContext.Mirror stored : context.tables()) {
      if (ids.contains(stored.id())) {
        Problem unreadable = stored.table().unreadable();
        if (unreadable != null) {
          throw unreadable.toException();
        }
        found.put(stored.id(), Mirror.of(stored));
      }
    }
    if (found.size() < ids.size()) {
      throw options.error(SqlState.SERIALIZATION_FAILURE, "has dropped a table meanwhile");
    }
    return found;
  }

  /** Throws if a new session has reached another database than the one that they are in. */
  void checkOrigin(Session session) throws SQLException {
    String position = position();
    if (position != null) {
      Position.parse(position).checkOrigin(options, session);
    }
  }

  private synchronized @Nullable String position() {
    throwIfStopped();
    return context.position();
  }
}
