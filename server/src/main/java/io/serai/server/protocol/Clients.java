package io.serai.server.protocol;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.warehouse.Session;
import java.security.SecureRandom;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;

/** The open connections of one port, by the keys with which their statements can be cancelled. */
final class Clients {
  /** What PostgreSQL calls a backend's process id and secret key. */
  record Key(int id, int secret) {}

  private final Limits limits;
  private final Semaphore sessions;
  private final Set<ClientConnection> open = ConcurrentHashMap.newKeySet();
  private final Map<Key, Session> byKey = new ConcurrentHashMap<>();
  private final SecureRandom random = new SecureRandom();

  Clients(Limits limits) {
    this.limits = limits;
    this.sessions = new Semaphore(limits.sessions());
  }

  Limits limits() {
    return limits;
  }

  void add(ClientConnection connection) {
    open.add(connection);
  }

  void remove(ClientConnection connection) {
    open.remove(connection);
  }

  /** Lets a session be cancelled by a new key, for as long as some work takes. */
  void withKey(Session session, Consumer<Key> work) {
    Key key = new Key(session.id(), random.nextInt());
    byKey.put(key, session);
    try {
      work.accept(key);
    } finally {
      byKey.remove(key);
    }
  }

  /** Runs a session if the limit allows one more. */
  void withSession(Runnable session) {
    if (!sessions.tryAcquire()) {
      throw SqlState.TOO_MANY_CONNECTIONS
          .error("sorry, too many clients already")
          .detail("The limit is " + limits.sessions() + ".")
          .hint("Close a connection, or start the server with a higher --max-connections.");
    }
    try {
      session.run();
    } finally {
      sessions.release();
    }
  }

  void cancel(Key key) {
    Session session = byKey.get(key);
    if (session != null) {
      session.cancel();
    }
  }

  void terminateAll() {
    SeraiException reason =
        SqlState.ADMIN_SHUTDOWN.error("terminating connection due to administrator command");
    open.forEach(connection -> connection.terminate(reason));
  }
}
