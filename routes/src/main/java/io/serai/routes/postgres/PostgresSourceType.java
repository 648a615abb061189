package io.serai.routes.postgres;

import io.serai.core.source.Connector;
import io.serai.core.source.SourceSettings;
import io.serai.routes.t24.DatabaseSourceType;
import java.util.Set;

/** {@code CREATE SOURCE … TYPE postgres}: one schema of a database, by logical replication. */
public final class PostgresSourceType extends DatabaseSourceType {
  @Override
  public String name() {
    return "postgres";
  }

  @Override
  protected Set<String> alterableDatabaseOptions() {
    return Options.ALTERABLE;
  }

  @Override
  protected String redactDatabaseOption(String option, String value) {
    return Options.redact(option, value);
  }

  @Override
  protected Connector databaseConnector(SourceSettings settings) {
    return new PostgresConnector(Options.of(settings), settings.folder());
  }
}
