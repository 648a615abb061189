package io.serai.routes.feed;

import io.serai.core.error.Problem;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.source.Connector;
import io.serai.core.source.LoadAudit;
import io.serai.core.source.SourceContext;
import io.serai.core.source.SourceHealth;
import io.serai.core.source.SourceSettings;
import io.serai.core.source.SourceTable;
import io.serai.core.source.StoredObject;
import io.serai.core.source.Upload;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The life of a source whose particulars are a {@link Feed}: attached, then fed or paused. */
public final class FeedConnector implements Connector {
  private final String type;
  private final SourceSettings settings;
  private final Feed feed;
  private final Requests requests = new Requests();
  private final Health health = new Health();
  private volatile @Nullable Feeding feeding;
  private @Nullable SourceRoute route;

  public FeedConnector(String type, SourceSettings settings, Feed feed) {
    this.type = type;
    this.settings = settings;
    this.feed = feed;
  }

  @Override
  public List<SourceTable> attach(Consumer<Problem> notices) {
    return feed.attach(notices);
  }

  @Override
  public void verify(String position) {
    feed.verify(position);
  }

  @Override
  public List<SourceTable> declare(SourceTable table) {
    return feed.declare(table);
  }

  @Override
  public void start(SourceContext context) {
    health.enter(SourceHealth.State.STARTING, null);
    Feeding started = new Feeding(feed, context, requests, health);
    route = new SourceRoute(settings.folder(), type, "serai_" + settings.identity(), started);
    feeding = started;
  }

  @Override
  public void pause() {
    stopFeeding(paused());
  }

  @Override
  public void stop() {
    stopFeeding(settings.error(SqlState.ADMIN_SHUTDOWN, "was stopped or altered meanwhile"));
  }

  @Override
  public void detach() {}

  @Override
  public CompletableFuture<Void> sync() {
    return request(Request.Kind.SYNC, 0);
  }

  @Override
  public CompletableFuture<Void> reload(long tableId) {
    return request(Request.Kind.RELOAD, tableId);
  }

  @Override
  public CompletableFuture<Void> retry(long tableId) {
    return request(Request.Kind.RETRY, tableId);
  }

  @Override
  public CompletableFuture<Void> load(
      long tableId, Upload file, CompletableFuture<LoadAudit> outcome) {
    feed.receive(tableId, file, outcome);
    return sync();
  }

  @Override
  public Optional<List<StoredObject>> space() {
    return feed.space();
  }

  @Override
  public SourceHealth health() {
    return health.get();
  }

  private CompletableFuture<Void> request(Request.Kind kind, long table) {
    CompletableFuture<Void> done = requests.add(kind, table);
    Feeding running = feeding;
    if (running == null) {
      done.completeExceptionally(paused());
    } else {
      running.retryNow();
    }
    return done;
  }

  private void stopFeeding(SeraiException reason) {
    feeding = null;
    if (route != null) {
      route.close();
      route = null;
    }
    health.enter(SourceHealth.State.PAUSED, null);
    requests.fail(any -> true, reason);
  }

  private SeraiException paused() {
    return settings
        .error(SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, "is paused")
        .hint("Resume it with ALTER SOURCE.");
  }
}
