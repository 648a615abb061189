package io.serai.server.protocol;

import io.serai.core.error.SqlState;
import io.serai.core.type.Type;
import io.serai.server.protocol.Replies.Signal;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.Names;
import io.serai.warehouse.ParsedStatement;
import io.serai.warehouse.PreparedStatement;
import io.serai.warehouse.ResultColumn;
import io.serai.warehouse.Session;
import io.serai.warehouse.TransactionStatus;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The messages that prepare a statement, bind it to a portal and run that, for one session. */
final class ExtendedQueries {
  private static final char STATEMENT = 'S';
  private static final char PORTAL = 'P';
  private static final Set<String> END_PORTALS = Set.of("COMMIT", "ROLLBACK", "DISCARD ALL");

  private final Session session;
  private final Inbox inbox;
  private final Replies replies;

  private final Names<Optional<PreparedStatement>> statements;

  private final Names<Portal> portals =
      new Names<>("portal", SqlState.INVALID_CURSOR_NAME, SqlState.DUPLICATE_CURSOR, Portal::close);

  ExtendedQueries(Session session, Inbox inbox, Replies replies) {
    this.session = session;
    this.statements = session.preparedStatements();
    this.inbox = inbox;
    this.replies = replies;
  }

  void parse(Message message) {
    String name = message.string();
    if (name.equals(Names.UNNAMED)) {
      statements.remove(name);
    }
    String sql = message.string();
    List<@Nullable Type> declared = new ArrayList<>();
    for (int left = message.unsignedShort(); left > 0; left--) {
      declared.add(WireTypes.declared(message.integer()));
    }
    message.end();
    List<ParsedStatement> parsed = session.parse(sql);
    if (parsed.size() > 1) {
      throw SqlState.SYNTAX_ERROR.error(
          "cannot insert multiple commands into a prepared statement");
    }
    statements.put(
        name,
        parsed.isEmpty()
            ? Optional.empty()
            : Optional.of(session.prepare(parsed.get(0), declared)));
    replies.signal(Signal.PARSE_COMPLETE);
  }

  void bind(Message message) {
    String name = message.string();
    PreparedStatement statement = statements.get(message.string()).orElse(null);
    Binding binding = Binding.read(message, statement, session.timeZone());
    portals.put(name, new Portal(name, binding, session, inbox, replies));
    replies.signal(Signal.BIND_COMPLETE);
  }

  void describe(Message message) {
    boolean ofPortal = namesPortal(message);
    String name = message.string();
    message.end();
    if (ofPortal) {
      // A cursor that SQL has declared is a portal too.
      List<ResultColumn> declared = portals.contains(name) ? null : session.cursorColumns(name);
      if (declared == null) {
        portals.get(name).describe();
      } else {
        replies.describeRows(declared, Formats.ALL_TEXT);
      }
      return;
    }
    Optional<PreparedStatement> statement = statements.get(name);
    replies.describeParameters(statement.map(PreparedStatement::parameterTypes).orElse(List.of()));
    replies.describeRows(statement.map(PreparedStatement::columns).orElse(null), Formats.ALL_TEXT);
  }

  void execute(Message message) {
    Portal portal = portals.get(message.string());
    int maxRows = message.integer();
    message.end();
    if (portal.hasStarted() && session.transactionStatus() == TransactionStatus.FAILED) {
      throw SqlState.IN_FAILED_SQL_TRANSACTION.error(
          "current transaction is aborted, commands ignored until end of transaction block");
    }
    CommandTag tag = portal.execute(maxRows);
    if (tag != null) {
      completed(tag);
    }
  }

  void close(Message message) {
    boolean ofPortal = namesPortal(message);
    String name = message.string();
    message.end();
    (ofPortal ? portals : statements).remove(name);
    replies.signal(Signal.CLOSE_COMPLETE);
  }

  /** Drops what a statement of either protocol has ended. */
  void completed(CommandTag tag) {
    if (END_PORTALS.contains(tag.command())) {
      closePortals();
    }
  }

  void closeUnnamed() {
    statements.remove(Names.UNNAMED);
    portals.remove(Names.UNNAMED);
  }

  void closePortals() {
    portals.clear();
  }

  private static boolean namesPortal(Message message) {
    char subtype = message.character();
    if (subtype != STATEMENT && subtype != PORTAL) {
      throw Message.malformed("invalid message subtype " + (int) subtype);
    }
    return subtype == PORTAL;
  }
}
