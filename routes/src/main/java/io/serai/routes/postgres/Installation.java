package io.serai.routes.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.io.Resources;
import com.google.common.primitives.Longs;
import com.google.common.util.concurrent.Uninterruptibles;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.routes.feed.Json;
import io.serai.routes.option.Choice;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The schema, publication and event triggers that Serai keeps at the source. */
final class Installation {
  private static final List<String> SCRIPTS =
      List.of("describe.sql", "publish.sql", "statement.sql", "triggers.sql");

  /** Grows when the functions that a source has must be replaced. */
  private static final int REVISION = 2;

  private static final List<String> TRIGGERS = List.of("_start", "_rewrite", "_drop", "_end");
  private static final int LOCK_ATTEMPTS = 50;
  private static final Duration BETWEEN_ATTEMPTS = Duration.ofMillis(200);

  private final Options options;
  private final Session session;
  private final String name;
  private final Delegation delegation;

  /**
   * What the installed functions read from {@code choice()}.
   *
   * @param arrays false if array columns are described as text
   */
  private record Settings(
      int revision, String schema, List<String> tables, boolean arrays, boolean excludes) {}

  Installation(Options options, Session session) {
    this.options = options;
    this.session = session;
    this.name = options.installed();
    this.delegation = new Delegation(options, session);
  }

  /**
   * Installs everything in one transaction, publishing no table yet, and returns the schema. A role
   * that may not claims what an administrator has installed, or fails with the script for that.
   *
   * @param mirrors that exist already. If they hold arrays as text, their views rely on it, and the
   *     source goes on describing arrays so.
   */
  String install(Collection<Mirror> mirrors) throws SQLException {
    String schema = chosenSchema(mirrors);
    String definition = definition(schema);
    if (delegation.exists()) {
      claim(definition);
      keep(mirrors);
      return schema;
    }
    SeraiException request = delegation.request(definition);
    session.execute("BEGIN");
    try {
      session.call("set_config(?, ?, true)", name + ".token", options.token());
      session.execute(definition + remarkScript(name));
      keep(mirrors);
      if (!mirrors.isEmpty() && holdArraysAsText(mirrors, describe())) {
        session.execute(choice(schema, false));
      }
    } catch (SQLException e) {
      session.abort();
      if (Failures.isDenial(e)) {
        throw request.causedBy(e);
      }
      throw e;
    }
    session.execute("COMMIT");
    return schema;
  }

  /** The name of what an administrator has installed for these options, if no source uses it. */
  Optional<String> findPrepared() throws SQLException {
    return delegation.findUnclaimed(definition(chosenSchema(List.of())));
  }

  /** Needs nothing installed, so that no administrator is asked for a choice that is misspelt. */
  void checkTables() throws SQLException {
    String schema = chosenSchema(List.of());
    List<String> tables =
        session.list(
            "SELECT tablename FROM pg_tables WHERE schemaname = ?",
            row -> row.getString(1),
            schema);
    options.choice().checkTables(schema, tables);
  }

  /** Whether an earlier release made it. */
  boolean isOutdated() throws SQLException {
    return session.one("SELECT " + name + ".choice()->'revision'", row -> row.getInt(1)) < REVISION;
  }

  String followedSchema() throws SQLException {
    return session.one("SELECT " + name + ".choice()->>'schema'", row -> row.getString(1));
  }

  /** Replaces the functions in one transaction. The triggers go on firing, so no gap opens. */
  void upgrade(Collection<Mirror> mirrors) throws SQLException {
    String chosen = name + ".choice()";
    boolean arrays =
        session.one("SELECT " + chosen + "->'arrays' = 'true'", row -> row.getBoolean(1));
    String named = followedSchema();
    boolean exists =
        session.one(
            "SELECT count(*) > 0 FROM pg_namespace WHERE nspname = ?",
            row -> row.getBoolean(1),
            named);
    String schema = exists ? named : schemaOf(mirrors).orElse(named);
    session.execute("BEGIN");
    session.call("set_config(?, ?, true)", name + ".quiet", options.token());
    session.execute(choice(schema, arrays) + functions());
    keep(mirrors);
    session.execute("COMMIT");
  }

  /** Whether nobody has dropped, disabled or emptied a part. */
  boolean isIntact() throws SQLException {
    return hasEveryPart()
        && session
            .list("TABLE " + name + ".token", row -> row.getString(1))
            .contains(options.token());
  }

  /**
   * Removes whatever is installed, or frees it if it is an administrator's. The triggers go first,
   * so that nothing is published anew.
   */
  void remove() throws SQLException {
    if (!delegation.exists()) {
      patiently(dropTriggers() + "; DROP PUBLICATION IF EXISTS " + name);
      releaseAll();
      patiently("DROP SCHEMA IF EXISTS " + name + " CASCADE");
    } else if (delegation.offers("claim")) {
      patiently("SELECT " + name + ".switch_triggers(false)");
      releaseAll();
      patiently("SELECT " + name + ".claim('')");
    }
  }

  List<TableShape> describe() throws SQLException {
    return shapes("NULL");
  }

  /** The table, or nothing if it is gone or no longer chosen. */
  List<TableShape> describe(long table) throws SQLException {
    return shapes("ARRAY[" + table + "]::oid[]");
  }

  /** The members that are published, or whose replica identity is Serai's doing. */
  List<Long> captured() throws SQLException {
    return session.list("SELECT " + name + ".captured()::int8", row -> row.getLong(1));
  }

  /**
   * Makes the stream tell every change to the table's rows, one member to a transaction. Fails soon
   * if one is locked.
   */
  void capture(TableShape table, List<Integer> key) throws SQLException {
    for (TableShape.Member member : table.membersNotReadyFor(options.keep(), key)) {
      capture(member.oid(), table.lacksIdentity(member, options.keep(), key));
    }
  }

  void capture(long member, boolean wholeRow) throws SQLException {
    session.call(name + ".capture(?::oid, ?)", member, wholeRow);
  }

  /**
   * Has a trigger keep these tables, and no others, logging whole rows through any DDL. It is
   * installed when it is first needed. An administrator's installation may be too old to have it.
   */
  void noteWatched(Set<Long> tables) throws SQLException {
    if (!has("watch")) {
      if (tables.isEmpty() || delegation.exists()) {
        return;
      }
      session.execute(watchScript(name));
    }
    session.call(name + ".watch(?::oid[])", Longs.toArray(tables));
  }

  /** Makes an installation from before remarks tell them, unless it is an administrator's. */
  void addRemarks(Collection<Mirror> mirrors) throws SQLException {
    if (!has("remarks_of") && !delegation.exists()) {
      session.execute("BEGIN");
      session.call("set_config(?, ?, true)", name + ".quiet", options.token());
      session.execute(remarkScript(name));
      session.call(
          name + ".announce(?::oid[], NULL, '')",
          mirrors.stream().mapToLong(Mirror::oid).toArray());
      session.execute("COMMIT");
    }
  }

  static String remarkScript(String name) {
    return resource("remark.sql").replace("@name@", name);
  }

  static String watchScript(String name) {
    return resource("watch.sql").replace("@name@", name);
  }

  void release(long member) throws SQLException {
    session.call(name + ".release(?::oid)", member);
  }

  /** Puts a message in the stream, behind all that has committed. */
  void emit(Signal signal) throws SQLException {
    session.call(name + ".emit(?::jsonb)", Json.write(signal));
  }

  /** The statements that install everything. They hold no secret. */
  private String definition(String schema) throws SQLException {
    // From version 18 on, a table that logs whole rows takes no updates without this.
    boolean sendsGenerated =
        session.one("SHOW server_version_num", row -> row.getInt(1)) >= 18_00_00;
    List<String> parts = new ArrayList<>();
    parts.add("CREATE SCHEMA " + name + ";");
    parts.add(
        "CREATE PUBLICATION "
            + name
            + (sendsGenerated ? " WITH (publish_generated_columns = stored);" : ";"));
    parts.add(choice(schema, true));
    parts.add(functions());
    parts.add(resource("install.sql").replace("@name@", name));
    return String.join("\n", parts) + "\n";
  }

  private String functions() {
    return String.join("\n", Lists.transform(SCRIPTS, Installation::resource))
        .replace("@name@", name);
  }

  /** Has the mirrors' tables, and those that are chosen now, stay chosen under any name. */
  private void keep(Collection<Mirror> mirrors) throws SQLException {
    long[] tables =
        LongStream.concat(
                mirrors.stream().mapToLong(Mirror::oid),
                describe().stream().mapToLong(TableShape::oid))
            .toArray();
    session.call(name + ".keep(?::oid[])", tables);
  }

  private String choice(String schema, boolean arrays) {
    List<String> tables =
        options.choice().tables().stream().flatMap(t -> t.last().spellings().stream()).toList();
    boolean excludes = !options.choice().excluded().isEmpty();
    String choice = Json.write(new Settings(REVISION, schema, tables, arrays, excludes));
    return "CREATE OR REPLACE FUNCTION %s.choice() RETURNS jsonb LANGUAGE sql RETURN %s::jsonb;\n"
        .formatted(name, Session.literal(choice));
  }

  private void claim(String definition) throws SQLException {
    session.execute("BEGIN");
    boolean whole = delegation.claim(definition) && isIntact();
    session.execute(whole ? "COMMIT" : "ROLLBACK");
    if (!whole) {
      throw delegation.requestRepair(definition);
    }
  }

  private void releaseAll() throws SQLException {
    if (has("release")) {
      for (long member : captured()) {
        patiently("SELECT %s.release(%d::oid)".formatted(name, member));
      }
    }
  }

  private boolean has(String function) throws SQLException {
    return session.one(
        "SELECT to_regproc(?) IS NOT NULL", row -> row.getBoolean(1), name + "." + function);
  }

  private static boolean holdArraysAsText(Collection<Mirror> mirrors, List<TableShape> shapes) {
    Map<Long, TableShape> byOid = Maps.uniqueIndex(shapes, TableShape::oid);
    return mirrors.stream().anyMatch(mirror -> mirror.holdsArrayAsText(byOid.get(mirror.oid())));
  }

  private boolean hasEveryPart() throws SQLException {
    return session.one(
        """
        SELECT (SELECT count(*) FROM pg_event_trigger
                WHERE evtname = ANY (?) AND evtenabled = 'A') = ?
           AND EXISTS (SELECT FROM pg_publication WHERE pubname = ?
                       AND pubinsert AND pubupdate AND pubdelete AND pubtruncate)
           AND EXISTS (SELECT FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
                       WHERE nspname = ? AND relname = 'token' AND relispopulated
                         AND has_table_privilege(c.oid, 'SELECT'))
        """,
        row -> row.getBoolean(1),
        TRIGGERS.stream().map(suffix -> name + suffix).toArray(String[]::new),
        TRIGGERS.size(),
        name,
        name);
  }

  private List<TableShape> shapes(String relations) throws SQLException {
    String json =
        session.one(
            "SELECT " + name + ".describe(" + relations + ", NULL)", row -> row.getString(1));
    return List.of(Json.read(json, TableShape[].class));
  }

  /** Where most of the mirrors' tables are now. */
  private Optional<String> schemaOf(Collection<Mirror> mirrors) throws SQLException {
    return session
        .list(
            """
            SELECT nspname FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
            WHERE c.oid = ANY (?::oid[]) GROUP BY 1 ORDER BY count(*) DESC, 1
            """,
            row -> row.getString(1),
            mirrors.stream().mapToLong(Mirror::oid).toArray())
        .stream()
        .findFirst();
  }

  /** If none has the name, the schema was renamed while no trigger could tell. */
  private String chosenSchema(Collection<Mirror> mirrors) throws SQLException {
    Choice.Name given = options.choice().schema();
    List<String> found;
    if (given == null) {
      session.execute("BEGIN; SET LOCAL search_path TO DEFAULT");
      found =
          session.list(
              "SELECT * FROM pg_catalog.unnest(pg_catalog.current_schemas(false))",
              row -> row.getString(1));
      session.execute("COMMIT");
    } else {
      found =
          session.list(
              "SELECT nspname FROM pg_namespace WHERE nspname IN (?, ?) ORDER BY nspname <> ?",
              row -> row.getString(1),
              given.written(),
              given.folded(),
              given.written());
    }
    if (found.isEmpty()) {
      found = schemaOf(mirrors).stream().toList();
    }
    if (found.isEmpty()) {
      throw options
          .error(
              SqlState.INVALID_SCHEMA_NAME,
              given == null ? "has no default schema" : "has no schema \"" + given.written() + '"')
          .hint("Name one of the source's schemas in the option schema.");
    }
    return found.get(0);
  }

  private String dropTriggers() {
    return String.join(
        "; ",
        Stream.concat(TRIGGERS.stream(), Stream.of("_watch"))
            .map(suffix -> "DROP EVENT TRIGGER IF EXISTS " + name + suffix)
            .toList());
  }

  /** Waits for a lock in short turns, between which the source's own sessions go ahead. */
  private void patiently(String script) throws SQLException {
    for (int attempt = 1; ; attempt++) {
      try {
        session.execute(script);
        return;
      } catch (SQLException e) {
        if (!Failures.isLockWait(e) || attempt == LOCK_ATTEMPTS) {
          throw e;
        }
        Uninterruptibles.sleepUninterruptibly(BETWEEN_ATTEMPTS);
      }
    }
  }

  static String resource(String script) {
    try {
      return Resources.toString(Resources.getResource(Installation.class, script), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
