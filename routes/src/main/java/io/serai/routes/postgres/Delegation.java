package io.serai.routes.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import io.serai.core.error.Problem;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.sql.syntax.Quoting;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/**
 * An installation that an administrator makes for a role that may not create event triggers.
 *
 * <p>The script holds no secret, and what it installs does nothing until a source claims it with
 * its token. Serai remembers nothing of a script that it has printed: it finds the installation by
 * the script's hash, which is the comment on the schema.
 */
final class Delegation {
  /** Only an administrator can make an event trigger, so no other role can imitate this. */
  private static final String MADE_BY_SCRIPT =
      """
      SELECT nspname FROM pg_namespace n
      WHERE obj_description(n.oid, 'pg_namespace') = ? AND nspname ~ '^serai_[a-z0-9_]+$'
        AND EXISTS (SELECT FROM pg_event_trigger JOIN pg_proc p ON p.oid = evtfoid
                    WHERE pronamespace = n.oid AND evtowner = nspowner)
        AND has_schema_privilege(n.oid, 'USAGE')
      ORDER BY n.oid
      """;

  private final Options options;
  private final Session session;
  private final String name;

  Delegation(Options options, Session session) {
    this.options = options;
    this.session = session;
    this.name = options.installed();
  }

  /** Whether this source's schema or publication is there, and is another role's. */
  boolean exists() throws SQLException {
    return session.one(
        """
        SELECT EXISTS (SELECT FROM (SELECT nspowner FROM pg_namespace WHERE nspname = ?
                                    UNION SELECT pubowner FROM pg_publication WHERE pubname = ?) o
                       WHERE NOT pg_has_role(nspowner, 'USAGE'))
        """,
        row -> row.getBoolean(1),
        name,
        name);
  }

  /** The name of an installation of this definition, for this role, that no source has claimed. */
  Optional<String> findUnclaimed(String definition) throws SQLException {
    for (String found : madeFrom(definition)) {
      if (holder(found).isEmpty()) {
        return Optional.of(found);
      }
    }
    return Optional.empty();
  }

  /** Sets the token and enables the triggers. Tells whether there was an installation to claim. */
  boolean claim(String definition) throws SQLException {
    if (!madeFrom(definition).contains(name) || !offers("claim")) {
      return false;
    }
    session.call(name + ".claim(?)", options.token());
    return true;
  }

  /** Whether another source holds the installation, and with it the slot of that name. */
  boolean isClaimedByAnother() throws SQLException {
    return offers("claim") && holder(name).filter(it -> !it.equals(options.token())).isPresent();
  }

  /** Whether the administrator has left this function for the role to call. */
  boolean offers(String function) throws SQLException {
    return session.one(
        """
        SELECT EXISTS (
          SELECT FROM pg_proc p JOIN pg_namespace n ON n.oid = pronamespace
          WHERE nspname = ? AND proname = ? AND prosecdef AND has_schema_privilege(n.oid, 'USAGE')
            AND NOT pg_has_role(proowner, 'USAGE')
            AND proowner IN (SELECT oid FROM pg_roles WHERE rolsuper
                             UNION SELECT evtowner FROM pg_event_trigger))
        """,
        row -> row.getBoolean(1),
        name,
        function);
  }

  /** The refusal whose detail is the script for a first installation. */
  SeraiException request(String definition) throws SQLException {
    return refusal("may not create event triggers", script("", definition));
  }

  /** The refusal whose detail is the script that makes a damaged installation anew. */
  SeraiException requestRepair(String definition) throws SQLException {
    return refusal("may not repair what was installed", script(removal() + "\n", definition));
  }

  /** What DROP SOURCE says of the part that the role cannot remove. */
  Problem leftover() {
    return options
        .error(SqlState.SUCCESSFUL_COMPLETION, "leaves what the administrator installed, disabled")
        .detail("The same CREATE SOURCE would use it again.")
        .hint("To remove it, an administrator runs: " + removal())
        .problem();
  }

  private String removal() {
    return "DROP SCHEMA IF EXISTS %1$s CASCADE; DROP PUBLICATION IF EXISTS %1$s;".formatted(name);
  }

  private SeraiException refusal(String reason, String script) {
    return options
        .error(
            SqlState.INSUFFICIENT_PRIVILEGE,
            "needs an administrator: role " + Quoting.name(options.username()) + " " + reason)
        .detail("The script runs from the line BEGIN; to the line COMMIT;\n" + script)
        .hint(
            "Have a superuser run, in the source's database, the script that CREATE SOURCE or SYNC"
                + " prints with this error. Then repeat that statement.");
  }

  private String script(String preamble, String definition) throws SQLException {
    return """
        BEGIN;
        SET LOCAL search_path = pg_catalog, pg_temp;
        %s%s
        COMMENT ON SCHEMA %s IS '%s';
        COMMIT;"""
        .formatted(
            preamble,
            body(definition + Installation.remarkScript(name) + Installation.watchScript(name)),
            name,
            stamp(definition));
  }

  private String body(String definition) throws SQLException {
    String functions =
        """
        CREATE FUNCTION %1$s.reader() RETURNS text LANGUAGE sql RETURN %2$s;
        CREATE FUNCTION %1$s.reader_database() RETURNS text LANGUAGE sql RETURN %3$s;

        """
            .formatted(name, literalOf("current_user"), literalOf("current_database()"));
    return definition + functions + Installation.resource("delegate.sql").replace("@name@", name);
  }

  private String literalOf(String expression) throws SQLException {
    return Session.literal(session.one("SELECT " + expression, row -> row.getString(1)));
  }

  /** It leaves out remark.sql and watch.sql, without which an installation still serves. */
  private String stamp(String definition) throws SQLException {
    String anonymous = body(definition).replace(name, "");
    return "Serai, script " + Hashing.sha256().hashString(anonymous, UTF_8);
  }

  private List<String> madeFrom(String definition) throws SQLException {
    return session.list(MADE_BY_SCRIPT, row -> row.getString(1), stamp(definition));
  }

  /** The token of the source that has claimed an installation. */
  private Optional<String> holder(String installed) throws SQLException {
    String readable =
        "SELECT EXISTS (SELECT FROM pg_class WHERE oid = to_regclass(?) AND relispopulated)";
    if (!session.one(readable, row -> row.getBoolean(1), installed + ".token")) {
      return Optional.empty();
    }
    return session
        .list(
            "SELECT token FROM " + installed + ".token WHERE token <> ''", row -> row.getString(1))
        .stream()
        .findFirst();
  }
}
