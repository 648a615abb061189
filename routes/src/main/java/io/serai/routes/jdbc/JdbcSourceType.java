package io.serai.routes.jdbc;

import io.serai.core.source.Connector;
import io.serai.core.source.SourceSettings;
import io.serai.routes.database.Database;
import io.serai.routes.feed.FeedConnector;
import io.serai.routes.option.CopyOnly;
import io.serai.routes.option.Options;
import io.serai.routes.t24.DatabaseSourceType;
import java.util.Set;

/** {@code CREATE SOURCE … TYPE jdbc}: any database that has a driver, by polling. */
public final class JdbcSourceType extends DatabaseSourceType {
  private static final CopyOnly COPY_ONLY =
      new CopyOnly(
          "a jdbc source",
          "polling tells neither a changed row's old values nor which changes an answer includes",
          "Use keep = 'copy' with tables and exclude_columns or, for PostgreSQL, TYPE postgres.");

  @Override
  public String name() {
    return "jdbc";
  }

  @Override
  protected Set<String> alterableDatabaseOptions() {
    return CopyOnly.withKeep(JdbcOptions.ALTERABLE);
  }

  @Override
  protected String redactDatabaseOption(String option, String value) {
    return JdbcOptions.NAMES.contains(option) ? Database.redact(option, value) : Options.MASK;
  }

  @Override
  protected Connector databaseConnector(SourceSettings settings) {
    return new FeedConnector(
        name(), settings, new JdbcFeed(JdbcOptions.of(COPY_ONLY.check(settings))));
  }
}
