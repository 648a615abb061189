package io.serai.server.protocol;

import io.serai.core.error.SqlState;
import io.serai.core.value.Value;
import io.serai.server.protocol.Replies.Signal;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.Cursor;
import io.serai.warehouse.PreparedStatement;
import io.serai.warehouse.Session;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement with its parameters, whose rows a client may fetch a few at a time. */
final class Portal extends RowSender implements AutoCloseable {
  private final String name;
  private final @Nullable PreparedStatement statement;
  private final List<Value> parameters;
  private @Nullable Cursor cursor;
  private @Nullable CommandTag outcome;

  Portal(String name, Binding binding, Session session, Inbox inbox, Replies replies) {
    super(session, inbox, replies, binding.resultFormats());
    this.name = name;
    this.statement = binding.statement();
    this.parameters = binding.parameters();
  }

  boolean hasStarted() {
    return outcome != null || cursor != null;
  }

  void describe() {
    replies.describeRows(statement == null ? null : statement.columns(), formats);
  }

  /**
   * Answers an Execute message.
   *
   * @param maxRows 0 or less for all
   * @return what the statement did, if this call ran it to its end
   */
  @Nullable CommandTag execute(int maxRows) {
    if (statement == null) {
      replies.signal(Signal.EMPTY_QUERY);
      return null;
    }
    if (outcome != null) {
      if (statement.columns() == null) {
        throw SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE.error(
            "portal \"" + name + "\" cannot be run");
      }
      replies.complete(outcome.rows() == null ? outcome : new CommandTag(outcome.command(), 0L));
      return null;
    }
    if (cursor == null && maxRows > 0 && statement.columns() != null) {
      cursor = session.open(statement, parameters, this);
    }
    outcome =
        cursor == null
            ? run(statement)
            : cursor.fetch(maxRows > 0 ? maxRows : Long.MAX_VALUE, this);
    if (outcome == null) {
      replies.signal(Signal.PORTAL_SUSPENDED);
    } else {
      replies.complete(outcome);
    }
    return outcome;
  }

  @Override
  public void close() {
    if (cursor != null) {
      cursor.close();
    }
  }

  /**
   * A statement that is alone before Sync commits by itself, and is retried on a write conflict.
   */
  private CommandTag run(PreparedStatement whole) {
    if (inbox.peek().type() != Message.SYNC) {
      session.beginImplicitTransaction();
    }
    return session.execute(whole, parameters, this);
  }
}
