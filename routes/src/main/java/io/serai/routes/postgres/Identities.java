package io.serai.routes.postgres;

import com.google.common.collect.Iterables;
import io.serai.core.error.Problem;
import io.serai.core.error.SqlState;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sets REPLICA IDENTITY FULL on watched tables, and puts back what nothing needs any more. */
final class Identities {
  private static final Logger LOG = LoggerFactory.getLogger(Identities.class);

  /** The members that Serai has made log whole rows, and the columns of their own identity. */
  private static final String CHANGED =
      """
      SELECT indrelid::int8,
             ARRAY(SELECT attname::text FROM pg_attribute
                   WHERE attrelid = indrelid AND attnum = ANY (indkey[0:indnkeyatts - 1]))
      FROM pg_proc p, substring(pg_get_function_sqlbody(p.oid) FROM '''(.*)''') was, pg_index
      WHERE pronamespace = to_regnamespace(?) AND proname ~ '^identity_[0-9]+$'
        AND indrelid = substring(proname FROM '^identity_([0-9]+)$')::oid
        AND indimmediate AND indisvalid
        AND CASE was WHEN 'd' THEN indisprimary ELSE indexrelid::text = was END
      """;

  private static final String HOLDERS =
      """
      SELECT coalesce('process ' || pid, 'a prepared transaction'), virtualtransaction FROM pg_locks
      WHERE relation = ?::oid AND granted AND mode <> 'SIReadLock'
        AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
      """;

  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(10);
  private static final Duration SHORT_TRANSACTION = Duration.ofMillis(100);

  private final Options options;
  private final Session session;
  private final Installation installation;

  private record Changed(long member, List<String> identity) {}

  private record Holder(String name, String transaction) {}

  Identities(Options options, Session session) {
    this.options = options;
    this.session = session;
    this.installation = new Installation(options, session);
  }

  static Problem cost(Options options) {
    return options
        .error(
            SqlState.SUCCESSFUL_COMPLETION,
            "sets REPLICA IDENTITY FULL on the tables that materialized views use")
        .detail(
            "Each UPDATE and DELETE of such a table then also writes the whole old row to the"
                + " source's WAL. The setting is put back when no view uses the table.")
        .problem();
  }

  /** Tells whether all is done. What is locked is left for another time. */
  boolean align(KnownTables known, Set<Long> watched) throws SQLException {
    List<Mirror> mirrors = known.all().stream().filter(Mirror::isReadable).toList();
    Set<Long> oids =
        mirrors.stream()
            .filter(mirror -> watched.contains(mirror.id()))
            .map(Mirror::oid)
            .collect(Collectors.toSet());
    boolean done = tries(it -> installation.noteWatched(oids));
    Set<Long> needed = new HashSet<>();
    for (Standing table : Standing.of(options, session, oids).values()) {
      needed.addAll(table.members());
      for (long member : table.keyed()) {
        done &= longHolders(member).isEmpty() && tries(it -> installation.capture(member, true));
      }
    }
    for (Changed changed : changed()) {
      List<Mirror> holders =
          mirrors.stream().filter(it -> it.members().contains(changed.member())).toList();
      if (!needed.contains(changed.member())
          && !holders.isEmpty()
          && holders.stream().allMatch(it -> mightDoWith(it, changed.identity()))) {
        done &=
            longHolders(changed.member()).isEmpty()
                && tries(it -> putBack(changed.member(), holders));
      }
    }
    return done;
  }

  /** Fails soon if a member is locked. */
  void logWholeRows(Standing table) throws SQLException {
    try {
      for (long member : table.keyed()) {
        Holder holder = Iterables.getFirst(longHolders(member), null);
        if (holder != null) {
          throw options
              .error(SqlState.LOCK_NOT_AVAILABLE, "is waiting for a lock on " + table.name())
              .detail("REPLICA IDENTITY FULL cannot be set while " + holder.name() + " uses it.")
              .hint("Serai tries again by itself, and succeeds once that transaction has ended.");
        }
        installation.capture(member, true);
      }
    } catch (SQLException e) {
      if ("0A000".equals(e.getSQLState())) {
        throw Failures.explain(options, e).hint("Use keep = 'copy', which needs only a key.");
      }
      throw e;
    }
  }

  /**
   * To queue for the lock behind one of these would hold up all other users of the table in vain.
   */
  private Set<Holder> longHolders(long member) throws SQLException {
    Patience.Look<Holder> holders =
        () -> session.list(HOLDERS, row -> new Holder(row.getString(1), row.getString(2)), member);
    return new Patience(() -> {}).outlast(holders, BETWEEN_LOOKS, SHORT_TRANSACTION);
  }

  private List<Changed> changed() throws SQLException {
    return session.list(
        CHANGED,
        row -> new Changed(row.getLong(1), List.of((String[]) row.getArray(2).getArray())),
        options.installed());
  }

  /** Spares a lock on the tables that a copy plainly needs whole rows of. */
  private boolean mightDoWith(Mirror mirror, List<String> identity) {
    return !options.isCopied()
        || (Mirror.sentColumns(mirror.table()).containsAll(identity)
            && (!mirror.table().key().isEmpty() || mirror.members().equals(Set.of(mirror.oid()))));
  }

  /** The member is published again in the same transaction, so the stream misses nothing. */
  private void putBack(long member, List<Mirror> holders) throws SQLException {
    session.execute("BEGIN");
    installation.release(member);
    installation.capture(member, false);
    boolean suffices = true;
    for (Mirror mirror : holders) {
      for (TableShape shape : installation.describe(mirror.oid())) {
        suffices &=
            shape.membersNotReadyFor(options.keep(), shape.toTable(mirror.memo()).key()).stream()
                .noneMatch(it -> it.oid() == member);
      }
    }
    session.execute(suffices ? "COMMIT" : "ROLLBACK");
  }

  /** Tells whether there is no use in trying again. A refusal reaches whoever reads the table. */
  private boolean tries(Session.Work step) throws SQLException {
    try {
      step.run(session);
      return true;
    } catch (SQLException e) {
      session.rollBack();
      LOG.debug("A replica identity of {} is left as it is", options, e);
      return Failures.isDenial(e) || "0A000".equals(e.getSQLState());
    }
  }
}
