package io.serai.warehouse.source;

import io.serai.core.error.Problem;
import io.serai.core.error.SqlState;
import io.serai.core.source.Connector;
import io.serai.core.source.SourceContext;
import io.serai.core.source.SourceHealth;
import io.serai.core.source.SourceSettings;
import io.serai.core.source.SourceTable;
import io.serai.core.source.SourceType;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** {@code TYPE fake WITH (host = …, password = …)}: a connector to a {@link FakeDatabase}. */
public final class FakeSourceType implements SourceType {
  @Override
  public String name() {
    return "fake";
  }

  @Override
  public Set<String> alterableOptions() {
    return Set.of("host", "password");
  }

  @Override
  public String redact(String option, String value) {
    return option.equals("password") ? "********" : value;
  }

  @Override
  public Connector connector(SourceSettings settings) {
    return new FakeConnector(FakeDatabase.at(settings.options().get("host")), settings);
  }

  private record FakeConnector(FakeDatabase database, SourceSettings settings)
      implements Connector {
    @Override
    public List<SourceTable> attach(Consumer<Problem> notices) {
      logIn();
      notices.accept(Problem.notice("the fake keeps its whole log"));
      return database.install(settings.identity());
    }

    @Override
    public void verify(String position) {
      logIn();
      if (!database.installed.contains(settings.identity())) {
        throw SqlState.INVALID_PARAMETER_VALUE.error("that is another database");
      }
    }

    @Override
    public void start(SourceContext context) {
      database.feed(context);
    }

    @Override
    public void pause() {
      database.feed(null);
    }

    @Override
    public void stop() {
      database.feed(null);
    }

    @Override
    public void detach() {
      logIn();
      database.installed.remove(settings.identity());
    }

    @Override
    public CompletableFuture<Void> sync() {
      return database.sync();
    }

    @Override
    public CompletableFuture<Void> reload(long tableId) {
      return database.reload();
    }

    @Override
    public SourceHealth health() {
      return database.health();
    }

    private void logIn() {
      if (database.health().problem() != null) {
        throw database.health().problem().toException();
      }
      if (!database.password.equals(settings.options().get("password"))) {
        throw SqlState.INVALID_PASSWORD.error("wrong password");
      }
    }
  }
}
