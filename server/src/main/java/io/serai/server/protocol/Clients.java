package io.serai.server.protocol;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import java.security.SecureRandom;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;

/** The open connections of one port, by the keys with which their statements can be cancelled. */
final class Clients {
  /** What PostgreSQL calls a backend's process id and secret key. */
  record Key(int id, int secret) {}

  private final Limits limits;
  private final Semaphore sessions;
  private final Map<Key, ClientConnection> open = new ConcurrentHashMap<>();
  private final AtomicInteger ids = new AtomicInteger();
  private final SecureRandom random = new SecureRandom();

  Clients(Limits limits) {
    this.limits = limits;
    this.sessions = new Semaphore(limits.sessions());
  }

  Limits limits() {
    return limits;
  }

  Key add(ClientConnection connection) {
    Key key = new Key(ids.incrementAndGet() & Integer.MAX_VALUE, random.nextInt());
    open.put(key, connection);
    return key;
  }

  void remove(Key key) {
    open.remove(key);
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
    ClientConnection connection = open.get(key);
    if (connection != null) {
      connection.cancel();
    }
  }

  void terminateAll() {
    SeraiException reason =
        SqlState.ADMIN_SHUTDOWN.error("terminating connection due to administrator command");
    open.values().forEach(connection -> connection.terminate(reason));
  }
}
