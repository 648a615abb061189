package io.serai.routes.postgres;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.source.SourceContext;
import io.serai.core.source.SourceHealth.State;
import io.serai.routes.feed.Delivery;
import io.serai.routes.feed.Health;
import io.serai.routes.feed.Retries;
import io.serai.routes.feed.SourceRoute;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.apache.camel.CamelContext;
import org.jspecify.annotations.Nullable;

/**
 * Feeds the warehouse until it is stopped. Each attempt starts from what the warehouse has made
 * durable, and either reads the stale tables or follows the stream.
 */
final class Capture implements SourceRoute.Capture {
  private final Options options;
  private final SourceContext context;
  private final Requests requests;
  private final Health health;
  private final Watch watch;
  private final Progress progress;
  private final Runnable onStreaming;
  private final Set<Long> unread = new HashSet<>();
  private final Retries retries;
  private volatile Sessions sessions;
  private volatile boolean stopped;

  Capture(
      Options options,
      SourceContext context,
      Requests requests,
      Health health,
      Watch watch,
      Progress progress,
      Runnable onStreaming) {
    this.watch = watch;
    this.progress = progress;
    this.options = options;
    this.context = context;
    this.requests = requests;
    this.health = health;
    this.retries = new Retries(health);
    this.onStreaming = onStreaming;
    this.sessions = new Sessions(options);
  }

  @Override
  public void run(CamelContext camel, Function<Delivery, CompletableFuture<Void>> route) {
    try (Intake intake = new Intake(context, route)) {
      while (true) {
        sessions = new Sessions(options);
        if (stopped) {
          return;
        }
        retries.begin();
        long asked = requests.latest();
        try {
          intake.settle();
          attempt(intake);
        } catch (SQLException | RuntimeException | OutOfMemoryError e) {
          sessions.abort();
          intake.discard();
          if (!stopped) {
            SeraiException failure = Failures.explain(options, e);
            retries.report(failure, context);
            requests.attemptFailed(asked, failure);
            retries.pause(requests.anyWaiting());
          }
        }
      }
    } catch (InterruptedException stopping) {
      sessions.abort();
    }
  }

  /** Cuts short the pause after a failure. */
  void retryNow() {
    retries.hurry();
  }

  /** Ends the current attempt, so that the next one checks the source afresh. */
  void reconnect() {
    sessions.abort();
  }

  @Override
  public void stop() {
    stopped = true;
    sessions.abort();
  }

  private void attempt(Intake intake) throws SQLException, InterruptedException {
    try (Session control = sessions.open()) {
      new Prerequisites(options, control).checkServer();
      Position position = Optional.ofNullable(context.position()).map(Position::parse).orElse(null);
      if (position != null) {
        position.checkOrigin(options, control);
      }
      Mirrors mirrors =
          new Mirrors(context.tables(), position == null ? Map.of() : position.departed(), unread);
      Attempt attempt =
          new Attempt(options, sessions, control, mirrors, intake, requests, watch, progress);
      repair(attempt);
      adopt(attempt, position);
      watch.settle(control);
      if (position == null || !canResume(attempt, position)) {
        read(attempt, null);
      } else if (mirrors.anyUnread() || mirrors.all().stream().anyMatch(Adoption::isDue)) {
        read(attempt, position);
      } else {
        follow(attempt, position);
      }
    } catch (Gap gap) {
      sessions.closeAll();
      giveUpSlot(gap.reason());
    }
  }

  private void repair(Attempt attempt) throws SQLException {
    Installation installation = attempt.installation();
    if (!installation.isIntact()) {
      if (new Delegation(options, attempt.control()).isClaimedByAnother()) {
        throw options
            .error(SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, "has lost its installation")
            .detail("Another source now uses schema " + options.installed() + ".")
            .hint("Drop this source, and create it again.");
      }
      giveUpSlot("part of what Serai installed was dropped or disabled");
      installation.remove();
      installation.install(attempt.mirrors().all());
    } else if (installation.isOutdated()) {
      installation.upgrade(attempt.mirrors().all());
    }
    installation.addRemarks(attempt.mirrors().all());
  }

  private void adopt(Attempt attempt, @Nullable Position position) throws SQLException {
    if (attempt.mirrors().all().stream().anyMatch(Adoption::isDue)) {
      new Adoption(options.choice(), attempt.mirrors(), attempt.installation().describe())
          .run(position == null ? "" : position.families());
    }
  }

  private boolean canResume(Attempt attempt, Position position) throws SQLException {
    try {
      attempt.slot().check(position);
    } catch (Gap gap) {
      health.gap(options.source(), gap.reason());
      return false;
    }
    requests.markReloads(attempt.mirrors());
    return true;
  }

  private void read(Attempt attempt, @Nullable Position position)
      throws SQLException, InterruptedException {
    long asked = requests.markReloads(attempt.mirrors());
    try {
      new Reread(attempt).run(position, wait -> health.enter(State.LOADING, wait));
    } catch (SQLException e) {
      if (position != null && "53400".equals(e.getSQLState())) {
        throw new Gap("no second slot was free for a snapshot, so the first was made anew");
      }
      throw e;
    }
    unread.clear();
    requests.completeReloads(asked, context.tables());
  }

  private void follow(Attempt attempt, Position position)
      throws SQLException, InterruptedException {
    try (ChangeStream stream = attempt.stream(position)) {
      attempt.control().close();
      health.enter(State.RUNNING, null);
      onStreaming.run();
      new Follower(attempt, stream, position).follow();
    } finally {
      progress.forget();
    }
  }

  /** Without the slot, every later attempt knows of the gap, even after a crash. */
  private void giveUpSlot(String reason) throws SQLException {
    health.gap(options.source(), reason);
    try (Session session = sessions.open()) {
      new Slot(session, options.installed()).drop();
    }
  }
}
