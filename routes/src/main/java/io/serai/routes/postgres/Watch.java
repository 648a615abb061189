package io.serai.routes.postgres;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Sets;
import com.google.common.util.concurrent.Uninterruptibles;
import io.serai.core.error.SeraiException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The tables whose changed rows are wanted whole, and the thread that tells the source. */
final class Watch {
  private static final Logger LOG = LoggerFactory.getLogger(Watch.class);

  /** How long a table stays watched after a snapshot, until the view that it filled names it. */
  private static final Duration GRACE = Duration.ofSeconds(10);

  private static final long FIRST_PAUSE_MILLIS = 200;
  private static final long LONGEST_PAUSE_MILLIS = 5_000;

  private final Options options;
  private final Multiset<Long> inUse = HashMultiset.create();
  private final Map<Long, Long> lastUsed = new HashMap<>();
  private final Object telling = new Object();
  private @Nullable Set<Long> named;
  private volatile Set<Long> watched = Set.of();
  private @Nullable Run run;
  private @Nullable Future<?> due;
  private long pauseMillis = FIRST_PAUSE_MILLIS;

  private record Run(KnownTables known, Sessions sessions, ScheduledExecutorService thread) {}

  Watch(Options options) {
    this.options = options;
  }

  synchronized void start(KnownTables known) {
    run = new Run(known, new Sessions(options), Timers.idle("watch-" + options.source()));
  }

  /** Returns once the source is told nothing more. */
  void stop() {
    Run ended;
    synchronized (this) {
      ended = run;
      run = null;
      due = null;
    }
    if (ended != null) {
      ended.thread().shutdownNow();
      ended.sessions().abort();
      Uninterruptibles.awaitTerminationUninterruptibly(ended.thread());
    }
  }

  boolean covers(long table) {
    return watched.contains(table);
  }

  synchronized void name(Set<Long> tables) {
    boolean first = named == null;
    named = Set.copyOf(tables);
    lastUsed.keySet().removeAll(tables);
    update();
    if (first) {
      review();
    }
  }

  /** Watches the tables at least until the result is run. */
  synchronized Runnable hold(Set<Long> tables) {
    inUse.addAll(tables);
    update();
    Set<Long> namedAtFirst = named();
    return () -> release(tables, namedAtFirst);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // An update cannot fail.
  private synchronized void release(Set<Long> tables, Set<Long> namedAtFirst) {
    tables.forEach(inUse::remove);
    Set<Long> unnamed = Sets.difference(tables, Sets.union(namedAtFirst, named()));
    if (run != null && !unnamed.isEmpty()) {
      unnamed.forEach(table -> lastUsed.put(table, System.nanoTime()));
      run.thread().schedule(this::update, GRACE.toMillis(), TimeUnit.MILLISECONDS);
    }
    update();
  }

  private synchronized Set<Long> named() {
    return named == null ? Set.of() : named;
  }

  /** Has the replica identities checked soon. */
  synchronized void review() {
    if (due == null) {
      schedule(0);
    }
  }

  /** Brings the replica identities in line, as far as that goes without waiting. */
  void settle(Session session) throws SQLException {
    synchronized (telling) {
      KnownTables known;
      synchronized (this) {
        // Until the warehouse has spoken, nobody knows what may be put back.
        if (run == null || (named == null && !options.isCopied())) {
          return;
        }
        known = run.known();
      }
      finish(new Identities(options, session).align(known, watched));
    }
  }

  private synchronized void update() {
    lastUsed.values().removeIf(at -> System.nanoTime() - at >= GRACE.toNanos());
    Set<Long> now = Sets.union(named(), Sets.union(inUse.elementSet(), lastUsed.keySet()));
    if (!options.isCopied() && !now.equals(watched)) {
      watched = Set.copyOf(now);
      pauseMillis = FIRST_PAUSE_MILLIS;
      schedule(0);
    }
  }

  private synchronized void finish(boolean done) {
    if (done) {
      pauseMillis = FIRST_PAUSE_MILLIS;
    } else if (due == null) {
      schedule(pauseMillis);
      pauseMillis = Math.min(2 * pauseMillis, LONGEST_PAUSE_MILLIS);
    }
  }

  private synchronized void schedule(long millis) {
    Run current = run;
    if (current != null) {
      if (due != null) {
        due.cancel(false);
      }
      due = current.thread().schedule(() -> tell(current), millis, TimeUnit.MILLISECONDS);
    }
  }

  private void tell(Run current) {
    synchronized (this) {
      due = null;
    }
    try (Session session = current.sessions().open()) {
      session.expectAnswersWithin(SessionPool.ANSWER_MILLIS);
      current.known().checkOrigin(session);
      settle(session);
    } catch (SQLException | SeraiException e) {
      LOG.debug("The replica identities of {} are set later", options, e);
      finish(false);
    }
  }
}
