package io.serai.server.protocol;

import io.serai.core.column.Batch;
import io.serai.core.error.SqlState;
import io.serai.core.value.Value;
import io.serai.server.protocol.Replies.Signal;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.PreparedStatement;
import io.serai.warehouse.Session;
import io.serai.warehouse.TransactionStatus;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A statement with its parameters, whose rows a client may fetch a few at a time.
 *
 * <p>Between fetches the statement waits where it is, so a cursor over any number of rows takes no
 * space. A session runs one statement at a time, though: if the client turns to something else, the
 * statement runs to its end and the rest of its rows are spooled.
 */
final class Portal extends RowSender implements AutoCloseable {
  private enum State {
    SENDING,
    SPOOLING,
    ABANDONED
  }

  private final String name;
  private final @Nullable PreparedStatement statement;
  private final List<Value> parameters;
  private final Inbox inbox;
  private State state = State.SENDING;
  private @Nullable Spool spool;
  private @Nullable CommandTag outcome;
  private long limit;
  private long sent;

  Portal(String name, Binding binding, Session session, Inbox inbox, Replies replies) {
    super(session, replies, binding.resultFormats());
    this.name = name;
    this.statement = binding.statement();
    this.parameters = binding.parameters();
    this.inbox = inbox;
  }

  boolean hasStarted() {
    return outcome != null || sent > 0;
  }

  void describe() {
    replies.describeRows(statement == null ? null : statement.columns(), formats);
  }

  /**
   * Answers an Execute message.
   *
   * @param maxRows 0 or less for all
   * @return what the statement did, if this call ran it
   */
  @Nullable CommandTag execute(int maxRows) {
    if (statement == null) {
      replies.signal(Signal.EMPTY_QUERY);
      return null;
    }
    startFetch(maxRows);
    if (outcome != null) {
      if (statement.columns() == null) {
        throw SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE.error(
            "portal \"" + name + "\" cannot be run");
      }
      sendSpooled(outcome);
      return null;
    }
    // A statement that is alone before Sync commits by itself, and is retried on a write conflict.
    if (inbox.peek().type() != Message.SYNC) {
      session.beginImplicitTransaction();
    }
    outcome = session.execute(statement, parameters, this);
    if (state == State.SENDING) {
      complete(outcome);
    }
    return outcome;
  }

  @Override
  boolean take(Batch rows, int row) {
    if (state == State.SENDING && sent == limit) {
      state = suspend();
    }
    switch (state) {
      case SENDING -> {
        sent++;
        super.take(rows, row);
      }
      case SPOOLING -> {
        if (spool == null) {
          spool = new Spool();
        }
        print(rows, row, spool.add());
      }
      case ABANDONED -> {}
    }
    return !isSatisfied();
  }

  @Override
  public boolean isSatisfied() {
    return state == State.ABANDONED;
  }

  @Override
  public void close() {
    if (spool != null) {
      spool.close();
    }
  }

  /** Follows the client for as long as it only fetches from this portal. */
  private State suspend() {
    replies.signal(Signal.PORTAL_SUSPENDED);
    while (true) {
      Message next = inbox.peek();
      switch (next.type()) {
        case Message.FLUSH -> replies.flush();
        case Message.SYNC -> {
          if (session.transactionStatus() != TransactionStatus.IN_BLOCK) {
            return State.ABANDONED;
          }
          replies.ready(session);
        }
        case Message.EXECUTE -> {
          if (!next.string().equals(name)) {
            return State.SPOOLING;
          }
          startFetch(next.integer());
          inbox.take();
          return State.SENDING;
        }
        case Message.CLOSE -> {
          boolean closesThis = next.character() == 'P' && next.string().equals(name);
          return closesThis ? State.ABANDONED : State.SPOOLING;
        }
        default -> {
          return next.type() == Message.TERMINATE ? State.ABANDONED : State.SPOOLING;
        }
      }
      inbox.take();
    }
  }

  private void sendSpooled(CommandTag tag) {
    for (; spool != null && !spool.isEmpty(); sent++) {
      if (sent == limit) {
        replies.signal(Signal.PORTAL_SUSPENDED);
        return;
      }
      spool.moveNext(replies.buffer());
      replies.flushIfFull();
    }
    complete(tag);
  }

  private void startFetch(int maxRows) {
    limit = maxRows > 0 ? maxRows : Long.MAX_VALUE;
    sent = 0;
  }

  /** A query's tag counts only the rows of the last fetch. */
  private void complete(CommandTag tag) {
    boolean fetches = statement != null && statement.columns() != null && tag.rows() != null;
    replies.complete(fetches ? new CommandTag(tag.command(), sent) : tag);
  }
}
