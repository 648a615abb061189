package io.serai.server.protocol;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.server.protocol.Replies.Signal;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.ParsedStatement;
import io.serai.warehouse.ResultColumn;
import io.serai.warehouse.Session;
import io.serai.warehouse.TransactionStatus;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Answers the messages of a client that has logged in, until it leaves. */
final class Conversation {
  private static final Logger LOG = LoggerFactory.getLogger(Conversation.class);

  private final Session session;
  private final Wire wire;
  private final Inbox inbox;
  private final Replies replies;
  private final ExtendedQueries extended;

  /** After an error, the rest of a pipeline of extended queries must not run. */
  private boolean skippingToSync;

  Conversation(Session session, Wire wire, Replies replies) {
    this.session = session;
    this.wire = wire;
    this.inbox = new Inbox(wire);
    this.replies = replies;
    this.extended = new ExtendedQueries(session, inbox, replies);
  }

  /** Returns when the client says goodbye, and throws if the connection ends in any other way. */
  void run() {
    try {
      ready();
      for (Message next = inbox.take(); next.type() != Message.TERMINATE; next = inbox.take()) {
        wire.check();
        try {
          if (!skippingToSync || next.type() == Message.SYNC) {
            answer(next);
            replies.flushIfFull();
          }
        } catch (RuntimeException | StackOverflowError | OutOfMemoryError failure) {
          fail(next, SeraiException.from(failure));
        }
      }
    } finally {
      extended.closePortals();
    }
  }

  private void answer(Message message) {
    switch (message.type()) {
      case Message.QUERY -> query(message);
      case Message.PARSE -> extended.parse(message);
      case Message.BIND -> extended.bind(message);
      case Message.DESCRIBE -> extended.describe(message);
      case Message.EXECUTE -> extended.execute(message);
      case Message.CLOSE -> extended.close(message);
      case Message.FLUSH -> replies.flush();
      case Message.SYNC -> {
        session.endImplicitTransaction();
        ready();
      }
      case Message.FUNCTION_CALL -> throw SeraiException.unsupported("a fast-path function call");
      // A client may still be sending these after its COPY has failed.
      case Message.COPY_DATA, Message.COPY_DONE, Message.COPY_FAIL -> {}
      default ->
          throw wire.end(
              Message.malformed("invalid frontend message type " + (int) message.type()));
    }
  }

  private void query(Message message) {
    String sql = message.string();
    message.end();
    extended.closeUnnamed();
    List<ParsedStatement> statements = session.parse(sql);
    if (statements.isEmpty()) {
      session.endImplicitTransaction();
      replies.signal(Signal.EMPTY_QUERY);
    } else {
      session.executeAll(statements, new SimpleResults());
    }
    ready();
  }

  private void fail(Message message, SeraiException error) {
    wire.check();
    if (error.state() == SqlState.INTERNAL_ERROR) {
      LOG.error("A statement failed unexpectedly", error);
    }
    session.abortTransaction();
    replies.error(error.problem());
    switch (message.type()) {
      case Message.QUERY, Message.SYNC, Message.FUNCTION_CALL -> ready();
      default -> skippingToSync = true;
    }
  }

  private void ready() {
    skippingToSync = false;
    if (session.transactionStatus() == TransactionStatus.IDLE) {
      extended.closePortals();
    }
    replies.ready(session);
  }

  /** The results of a Query message, each with its description and its tag. */
  private final class SimpleResults extends RowSender {
    SimpleResults() {
      super(
          Conversation.this.session,
          Conversation.this.inbox,
          Conversation.this.replies,
          Formats.ALL_TEXT);
    }

    @Override
    public void preferBinary() {
      formats = Formats.ALL_BINARY;
    }

    @Override
    public void columns(List<ResultColumn> columns) {
      super.columns(columns);
      replies.describeRows(columns, formats);
    }

    @Override
    public void completed(CommandTag tag) {
      formats = Formats.ALL_TEXT;
      extended.completed(tag);
      replies.complete(tag);
      replies.flushIfFull();
    }
  }
}
