package io.serai.maintenance;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.util.concurrent.Uninterruptibles;
import io.serai.core.thread.Threads;
import io.serai.maintenance.history.ChangeLog;
import io.serai.maintenance.history.ChangeReader;
import io.serai.maintenance.state.StateStore;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The threads that follow views for subscribers, and the logs from which SQL clients read. */
public final class Subscribers {
  private static final Duration PATIENCE_AT_SHUTDOWN = Duration.ofSeconds(5);

  private final Readings readings;
  private final StateStore state;
  private final ChangeLog.Retention retention;
  private final Map<FollowedView, ChangeLog> logs = new ConcurrentHashMap<>();
  private final Multiset<Long> followed = ConcurrentHashMultiset.create();
  private final Set<Thread> threads = ConcurrentHashMap.newKeySet();

  Subscribers(Readings readings, StateStore state, ChangeLog.Retention retention) {
    this.readings = readings;
    this.state = state;
    this.retention = retention;
  }

  /**
   * A reader of a view's log, which is begun if there is none.
   *
   * @param name the view's, for messages
   * @param maxBacklog by how many bytes the reader may fall behind before it is cut off
   */
  public synchronized ChangeReader read(FollowedView view, String name, long maxBacklog) {
    ChangeLog known = logs.get(view);
    ChangeReader reader = known == null ? null : known.newReader(name, maxBacklog);
    if (reader != null) {
      return reader;
    }
    ChangeLog log = new ChangeLog(view.id(), retention);
    ViewWatch watch = new ViewWatch(readings.tail(), view, log, state);
    reader = requireNonNull(log.newReader(name, maxBacklog));
    logs.put(view, log);
    start(
        "history",
        () -> {
          follow(view, watch);
          logs.remove(view, log);
        });
    return reader;
  }

  Subscription subscribe(FollowedView view, boolean withSnapshot, ViewListener listener) {
    Readings.Tail commits = readings.tail();
    Subscription subscription = new Subscription(view.id(), withSnapshot, listener, state);
    ViewWatch watch = new ViewWatch(commits, view, subscription.observer(), state);
    start("view-watch", () -> follow(view, watch));
    start("subscription", subscription::deliver);
    return subscription;
  }

  /** The ids of the views whose changes are being worked out for someone. */
  public Set<Long> followed() {
    return Set.copyOf(followed);
  }

  /** Lets listeners hear of the last commits, once no more can come. */
  void awaitEnd() {
    for (Thread thread : threads) {
      if (!thread.equals(Thread.currentThread())) {
        Uninterruptibles.joinUninterruptibly(thread, PATIENCE_AT_SHUTDOWN);
      }
    }
  }

  private void follow(FollowedView view, ViewWatch watch) {
    followed.add(view.id());
    try {
      watch.run();
    } finally {
      followed.remove(view.id());
    }
  }

  private void start(String name, Runnable work) {
    Thread thread =
        Threads.named(name)
            .newThread(
                () -> {
                  try {
                    work.run();
                  } finally {
                    threads.remove(Thread.currentThread());
                  }
                });
    threads.add(thread);
    thread.start();
  }
}
