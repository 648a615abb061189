package io.serai.warehouse.jmx;

import io.serai.catalog.Catalog;
import io.serai.catalog.Source;
import io.serai.catalog.View;
import io.serai.core.error.Problem;
import io.serai.core.thread.Threads;
import io.serai.warehouse.Row;
import io.serai.warehouse.Warehouse;
import io.serai.warehouse.engine.Engine;
import io.serai.warehouse.source.Link;
import io.serai.warehouse.source.SourceStatus;
import io.serai.warehouse.source.Sources;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Finds what to send notifications of. It costs nothing until there is a listener, and then has a
 * thread of its own, so that no listener holds up a commit.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Its tasks log their failures.
final class Alerts implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Alerts.class);
  private static final long LOOK_EVERY_MILLIS = 200;

  private final Engine engine;
  private final Sources sources;
  private final Sender sender;

  /** By source, the state that its present outage was last told in. */
  private final Map<Long, SourceStatus.State> outages = new HashMap<>();

  private @Nullable ScheduledExecutorService thread;
  private @Nullable Catalog last;
  private volatile boolean closed;

  /** Sends from the timeline's bean and, if it has one, from the subject's. */
  interface Sender {
    void send(Alert alert, @Nullable BeanName subject, String message, Map<String, String> details);
  }

  Alerts(Engine engine, Sources sources, Sender sender) {
    this.engine = engine;
    this.sources = sources;
    this.sender = sender;
  }

  synchronized void begin() {
    if (thread == null && !closed) {
      last = engine.catalog();
      thread = Executors.newSingleThreadScheduledExecutor(Threads.named("notifications"));
      thread.scheduleWithFixedDelay(
          logged(this::lookAtSources), 0, LOOK_EVERY_MILLIS, TimeUnit.MILLISECONDS);
    }
  }

  synchronized void catalogChanged() {
    if (thread != null && !closed) {
      Catalog before = Objects.requireNonNull(last);
      Catalog after = engine.catalog();
      last = after;
      thread.execute(logged(() -> tellChanges(before, after)));
      thread.execute(logged(() -> tellSuspensions(before, after)));
    }
  }

  synchronized void memberLeft(String address) {
    if (thread != null && !closed) {
      String message = "member " + address + " has left the cluster";
      thread.execute(
          logged(() -> sender.send(Alert.MEMBER_LEFT, null, message, Map.of("member", address))));
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    if (thread != null) {
      thread.shutdown();
    }
  }

  private void tellChanges(Catalog before, Catalog after) {
    long first = before.changeLog().nextId();
    long end = after.changeLog().nextId();
    if (first == end) {
      return;
    }
    String sql =
        "SELECT id, kind, source, table_name, column_name, old_value, new_value"
            + " FROM repository.schema_change WHERE id >= $1 AND id < $2 ORDER BY id";
    for (Row row : engine.shared(Warehouse.class).execute(sql, first, end)) {
      Map<String, String> details = new HashMap<>();
      row.toMap()
          .forEach(
              (name, value) -> {
                if (value != null) {
                  details.put(name, value.toString());
                }
              });
      String source = details.get("source");
      String column = details.containsKey("column_name") ? "." + details.get("column_name") : "";
      sender.send(
          Alert.SCHEMA_CHANGED,
          source == null ? null : BeanName.source(source),
          details.get("kind") + " " + details.get("table_name") + column,
          details);
    }
  }

  private void tellSuspensions(Catalog before, Catalog after) {
    for (View view : after.views()) {
      Problem cause = view.suspension();
      if (cause != null
          && !(before.relation(view.id()) instanceof View old && old.suspension() != null)) {
        sender.send(
            Alert.VIEW_SUSPENDED,
            BeanName.view(view),
            view.qualifiedName() + ": " + cause.message(),
            Map.of("view", view.qualifiedName(), "error", cause.message()));
      }
    }
  }

  private void lookAtSources() {
    Catalog catalog = engine.catalog();
    outages.keySet().removeIf(id -> catalog.source(id) == null);
    for (Source source : catalog.sources()) {
      Link link = sources.link(source.id());
      if (link == null) {
        continue;
      }
      SourceStatus status = link.status();
      SourceStatus.State state = status.state();
      if (state != SourceStatus.State.FAILED && state != SourceStatus.State.RECONNECTING) {
        outages.remove(source.id());
      } else if (outages.put(source.id(), state) != state) {
        String error = status.problem() == null ? "" : status.problem().message();
        sender.send(
            Alert.SOURCE_FAILED,
            BeanName.source(source.name()),
            "source %s is down (%s): %s".formatted(source.name(), state, error),
            Map.of("source", source.name(), "state", state.toString(), "error", error));
      }
    }
  }

  private Runnable logged(Runnable task) {
    return () -> {
      try {
        task.run();
      } catch (RuntimeException failure) {
        if (!closed) {
          LOG.warn("Could not send a notification: {}", failure.toString());
        }
      }
    };
  }
}
