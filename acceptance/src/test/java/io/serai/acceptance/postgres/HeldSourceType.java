package io.serai.acceptance.postgres;

import com.google.common.reflect.Reflection;
import com.google.common.util.concurrent.Uninterruptibles;
import io.serai.core.remote.RemoteSnapshot;
import io.serai.core.remote.RemoteTables;
import io.serai.core.source.Connector;
import io.serai.core.source.SourceSettings;
import io.serai.core.source.SourceType;
import io.serai.routes.postgres.PostgresSourceType;
import java.lang.reflect.InvocationTargetException;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;

/** {@code TYPE held}: a PostgreSQL source whose answers a test in the same JVM can hold back. */
public final class HeldSourceType implements SourceType {
  private static final Map<String, Hold> HOLDS = new ConcurrentHashMap<>();

  private final SourceType postgres = new PostgresSourceType();

  /** Keeps a source from answering until it is closed. */
  static final class Hold implements AutoCloseable {
    private final String source;
    private final boolean compensated;
    private final CountDownLatch asked = new CountDownLatch(1);
    private final CountDownLatch released = new CountDownLatch(1);

    /**
     * @param compensated if false, an answer denies the transactions that committed while it was
     *     held
     */
    Hold(String source, boolean compensated) {
      this.source = source;
      this.compensated = compensated;
      HOLDS.put(source, this);
    }

    void awaitQuestion() {
      Mirroring.eventually(() -> asked.getCount() == 0);
    }

    @Override
    public void close() {
      HOLDS.remove(source);
      released.countDown();
    }

    private RemoteSnapshot open(Callable<Object> real) throws Exception {
      RemoteSnapshot whenAsked = (RemoteSnapshot) real.call();
      whenAsked.close();
      asked.countDown();
      Uninterruptibles.awaitUninterruptibly(released);
      RemoteSnapshot late = (RemoteSnapshot) real.call();
      return compensated
          ? late
          : around(
              RemoteSnapshot.class,
              late,
              "includes",
              (call, arguments) -> whenAsked.includes((Long) arguments[0]));
    }
  }

  @Override
  public String name() {
    return "held";
  }

  @Override
  public Set<String> alterableOptions() {
    return postgres.alterableOptions();
  }

  @Override
  public String redact(String option, String value) {
    return postgres.redact(option, value);
  }

  @Override
  public Connector connector(SourceSettings settings) {
    Connector real = postgres.connector(settings);
    return around(
        Connector.class,
        real,
        "remote",
        (call, arguments) -> real.remote().map(tables -> held(settings.name(), tables)));
  }

  private static RemoteTables held(String source, RemoteTables real) {
    return around(
        RemoteTables.class,
        real,
        "open",
        (call, arguments) -> {
          Hold hold = HOLDS.get(source);
          return hold == null ? call.call() : hold.open(call);
        });
  }

  private interface Replacement {
    Object invoke(Callable<Object> real, Object[] arguments) throws Exception;
  }

  /** An object like the real one in all methods but one. */
  private static <T> T around(Class<T> type, T real, String name, Replacement replacement) {
    return Reflection.newProxy(
        type,
        (proxy, method, arguments) -> {
          Callable<Object> call = () -> method.invoke(real, arguments);
          try {
            return method.getName().equals(name)
                ? replacement.invoke(call, arguments)
                : call.call();
          } catch (InvocationTargetException e) {
            throw e.getCause();
          }
        });
  }
}
