package io.serai.server.protocol;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.server.login.Passwords;
import io.serai.server.login.ScramExchange;
import io.serai.warehouse.Session;
import io.serai.warehouse.Warehouse;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One client from its first byte to its last: negotiation, login, then a session. */
final class ClientConnection {
  private static final Logger LOG = LoggerFactory.getLogger(ClientConnection.class);

  private static final int MAJOR_VERSION = 3;

  private static final int AUTHENTICATED = 0;
  private static final int SASL_OFFER = 10;
  private static final int SASL_CHALLENGE = 11;
  private static final int SASL_OUTCOME = 12;

  private final Wire wire;
  private final Replies replies;
  private final Warehouse warehouse;
  private final Clients clients;
  private volatile @Nullable Session session;

  ClientConnection(Wire wire, Warehouse warehouse, Clients clients) {
    this.wire = wire;
    this.replies = new Replies(wire);
    this.warehouse = warehouse;
    this.clients = clients;
  }

  void run() {
    clients.add(this);
    Runnable stopLoginTimer =
        wire.endAfter(
            clients.limits().loginTime(),
            SqlState.QUERY_CANCELED.error("canceling authentication due to timeout"));
    try {
      Startup startup = negotiate();
      if (startup != null) {
        authenticate(startup.user());
        stopLoginTimer.run();
        clients.withSession(() -> converse(startup));
      }
    } catch (RuntimeException failure) {
      sayWhy(SeraiException.from(failure));
    } finally {
      stopLoginTimer.run();
      clients.remove(this);
    }
  }

  /** Ends the connection, and tells the client why. Any thread may call this. */
  void terminate(SeraiException reason) {
    wire.interrupt(reason);
    Session current = session;
    if (current != null) {
      current.cancel();
    }
  }

  /** Returns null if the client came only to cancel another's statement. */
  private @Nullable Startup negotiate() {
    Greeting greeting = Greeting.read(wire);
    Message message = greeting.rest();
    if (greeting.isCancelRequest()) {
      clients.cancel(new Clients.Key(message.integer(), message.integer()));
      return null;
    }
    return start(greeting.code() >>> 16, greeting.code() & 0xFFFF, message);
  }

  private Startup start(int major, int minor, Message message) {
    if (major != MAJOR_VERSION) {
      throw SqlState.FEATURE_NOT_SUPPORTED.error(
          "unsupported frontend protocol " + major + "." + minor + ": server supports 3.0");
    }
    Startup startup = Startup.read(message);
    if (minor > 0 || !startup.extensions().isEmpty()) {
      MessageBuffer offer = replies.buffer().begin('v');
      offer.integer(MAJOR_VERSION << 16).integer(startup.extensions().size());
      startup.extensions().forEach(offer::string);
      offer.end();
    }
    return startup;
  }

  private void authenticate(String user) {
    ScramExchange scram = new Passwords(warehouse).exchange(user);
    authentication(SASL_OFFER).string(ScramExchange.MECHANISM).character(0).end();
    Message first = saslResponse();
    if (!first.string().equals(ScramExchange.MECHANISM)) {
      throw Message.malformed("client selected an invalid SASL authentication mechanism");
    }
    String challenge = scram.challenge(first.text(first.integer()));
    authentication(SASL_CHALLENGE).text(challenge).end();
    Message last = saslResponse();
    String signature = scram.verify(last.text(last.remaining()));
    authentication(SASL_OUTCOME).text(signature).end();
    authentication(AUTHENTICATED).end();
  }

  private MessageBuffer authentication(int step) {
    return replies.buffer().begin('R').integer(step);
  }

  private Message saslResponse() {
    replies.flush();
    Message message = wire.read(Limits.LOGIN_MESSAGE_BYTES);
    if (message.type() != Message.SASL_RESPONSE) {
      throw Message.malformed("expected SASL response, got message type " + (int) message.type());
    }
    return message;
  }

  private void converse(Startup startup) {
    if (!startup.database().equals(Warehouse.DATABASE)) {
      throw SqlState.INVALID_CATALOG_NAME
          .error("database \"" + startup.database() + "\" does not exist")
          .hint("Connect to the database \"" + Warehouse.DATABASE + "\".");
    }
    try (Session opened = warehouse.session(startup.user())) {
      session = opened;
      startup.settings().forEach(opened::configure);
      clients.withKey(
          opened,
          key -> {
            replies.buffer().begin('K').integer(key.id()).integer(key.secret()).end();
            new Conversation(opened, wire, replies).run();
          });
    }
  }

  private void sayWhy(SeraiException error) {
    switch (error.state()) {
      case INTERNAL_ERROR -> LOG.error("A connection failed unexpectedly", error);
      case INVALID_PASSWORD -> LOG.warn("A login from {} failed", wire.peer());
      default -> LOG.debug("A connection ended: {}", error.getMessage());
    }
    // With the wire ended, the write below cannot wait for a client that does not read.
    wire.end(error);
    try {
      replies.fatal(error.problem());
    } catch (SeraiException unheard) {
      LOG.debug("The client was not told why its connection ended", unheard);
    }
  }
}
