package io.serai.routes.postgres;

import io.serai.core.source.Connector;
import io.serai.core.source.SourceSettings;
import io.serai.core.source.SourceType;
import java.util.Set;

/** {@code CREATE SOURCE … TYPE postgres}: one schema of a database, by logical replication. */
public final class PostgresSourceType implements SourceType {
  @Override
  public String name() {
    return "postgres";
  }

  @Override
  public Set<String> alterableOptions() {
    return Options.ALTERABLE;
  }

  @Override
  public String redact(String option, String value) {
    return Options.redact(option, value);
  }

  @Override
  public Connector connector(SourceSettings settings) {
    return new PostgresConnector(Options.of(settings));
  }
}
