package io.serai.warehouse.keep;

import io.serai.core.error.Problem;
import io.serai.core.error.SeraiException;
import io.serai.core.remote.Keep;
import io.serai.core.remote.RemoteTables;
import io.serai.core.source.Connector;
import io.serai.core.source.SourceContext;
import io.serai.core.source.SourceHealth;
import io.serai.core.source.SourceSettings;
import io.serai.core.source.SourceTable;
import io.serai.core.source.SourceType;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** {@code TYPE depot WITH (host = …, keep = …)}: a connector to a {@link Depot}. */
public final class DepotSourceType implements SourceType {
  @Override
  public String name() {
    return "depot";
  }

  @Override
  public Set<String> alterableOptions() {
    return Set.of();
  }

  @Override
  public String redact(String option, String value) {
    return value;
  }

  @Override
  public Connector connector(SourceSettings settings) {
    return new DepotConnector(
        Depot.HOSTS.get(settings.options().get("host")), Keep.of(settings.options()));
  }

  private record DepotConnector(Depot depot, Keep keep) implements Connector {
    @Override
    public List<SourceTable> attach(Consumer<Problem> notices) {
      return depot.tables();
    }

    @Override
    public void verify(String position) {}

    @Override
    public void start(SourceContext context) {
      depot.feed(context, keep == Keep.COPY);
    }

    @Override
    public void pause() {
      stop();
    }

    @Override
    public void stop() {
      depot.feed(null, false);
    }

    @Override
    public void detach() {}

    @Override
    public CompletableFuture<Void> sync() {
      return depot.sync();
    }

    @Override
    public CompletableFuture<Void> reload(long tableId) {
      throw SeraiException.unsupported("reloading a depot");
    }

    @Override
    public Optional<RemoteTables> remote() {
      return Optional.of(depot);
    }

    @Override
    public SourceHealth health() {
      return depot.health;
    }
  }
}
