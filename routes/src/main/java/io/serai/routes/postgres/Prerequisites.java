package io.serai.routes.postgres;

import com.google.common.collect.Range;
import io.serai.core.error.Problem;
import io.serai.core.error.SqlState;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Checks the server's settings before anything is installed. */
final class Prerequisites {
  /** The first version whose pgoutput sends logical messages. */
  private static final int OLDEST_VERSION = 14_00_00;

  private static final List<Range<Integer>> MISSTATE_OLD_ROWS =
      List.of(Range.closed(15_00_00, 15_00_05), Range.closed(16_00_00, 16_00_01));

  private static final Pattern ANY_STANDBY = Pattern.compile("(^|[\\s,(\"])\\*");

  private final Options options;
  private final Session session;
  private final Map<String, String> settings = new HashMap<>();

  Prerequisites(Options options, Session session) throws SQLException {
    this.options = options;
    this.session = session;
    session
        .list(
            "SELECT name, setting FROM pg_settings",
            row -> Map.entry(row.getString(1), row.getString(2)))
        .forEach(setting -> settings.put(setting.getKey(), setting.getValue()));
  }

  /** What must hold whenever the source is read. */
  void checkServer() {
    if (Integer.parseInt(setting("server_version_num")) < OLDEST_VERSION) {
      throw options
          .error(SqlState.FEATURE_NOT_SUPPORTED, "runs PostgreSQL " + setting("server_version"))
          .hint("Serai needs PostgreSQL 14 or later.");
    }
    checkOldRows();
    if (setting("in_hot_standby").equals("on")) {
      throw options
          .error(SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, "is a standby")
          .hint("Point the option url at the primary.");
    }
    if (!setting("wal_level").equals("logical")) {
      throw options
          .error(
              SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
              "has wal_level = " + setting("wal_level") + ", and needs wal_level = logical")
          .hint("At the source, run ALTER SYSTEM SET wal_level = logical; and restart it.");
    }
    if (ANY_STANDBY.matcher(setting("synchronous_standby_names")).find()) {
      throw options
          .error(
              SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
              "would take Serai for a synchronous standby, and make its commits wait")
          .hint("At the source, name the standbys in synchronous_standby_names in place of *.");
    }
  }

  /** Some versions send NULL in an old row for a column that was added later, with a default. */
  void checkOldRows() {
    int version = Integer.parseInt(setting("server_version_num"));
    if (!options.isCopied() && MISSTATE_OLD_ROWS.stream().anyMatch(it -> it.contains(version))) {
      throw options
          .error(
              SqlState.FEATURE_NOT_SUPPORTED,
              "runs PostgreSQL " + setting("server_version") + ", which can send wrong old values")
          .hint("Update it to 15.6, 16.2 or later, or use keep = 'copy'.");
    }
  }

  /** What must hold for one more slot. */
  void checkRoom(Consumer<Problem> notices) throws SQLException {
    int slots = Integer.parseInt(setting("max_replication_slots"));
    if (session.one("SELECT count(*) FROM pg_replication_slots", row -> row.getInt(1)) >= slots) {
      throw options
          .error(
              SqlState.CONFIGURATION_LIMIT_EXCEEDED,
              "has no free replication slot: max_replication_slots is " + slots)
          .hint(Failures.SLOTS_HINT);
    }
    if (setting("max_slot_wal_keep_size").equals("-1")) {
      notices.accept(
          options
              .error(
                  SqlState.WARNING,
                  "keeps WAL without limit while Serai is stopped: max_slot_wal_keep_size is -1")
              .hint("Set max_slot_wal_keep_size at the source. Serai recovers from a lost slot.")
              .problem());
    }
  }

  private String setting(String name) {
    return settings.getOrDefault(name, "");
  }
}
