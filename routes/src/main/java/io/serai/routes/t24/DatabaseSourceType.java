package io.serai.routes.t24;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import io.serai.core.source.Connector;
import io.serai.core.source.SourceSettings;
import io.serai.core.source.SourceType;
import io.serai.routes.option.CopyOnly;
import io.serai.routes.option.Options;
import java.util.Map;
import java.util.Set;

/** A kind of source that mirrors a database, whose tables may hold T24 records. */
public abstract class DatabaseSourceType implements SourceType {
  private static final CopyOnly T24_COPY_ONLY =
      new CopyOnly(
          "a T24 source",
          "its tables are derived from stored records, and the database cannot be asked for them",
          "Use keep = 'copy'.");

  /** As {@link #alterableOptions}, for the options that are not about T24. */
  protected abstract Set<String> alterableDatabaseOptions();

  /** As {@link #redact}, for those. */
  protected abstract String redactDatabaseOption(String option, String value);

  /** As {@link #connector}, with only those. */
  protected abstract Connector databaseConnector(SourceSettings settings);

  @Override
  public final Set<String> alterableOptions() {
    return Sets.union(alterableDatabaseOptions(), Set.copyOf(SourceOptions.NAMES));
  }

  @Override
  public final String redact(String option, String value) {
    return SourceOptions.NAMES.contains(option) ? value : redactDatabaseOption(option, value);
  }

  @Override
  public final Connector connector(SourceSettings settings) {
    Map<String, String> own = Maps.filterKeys(settings.options(), it -> it.startsWith("t24"));
    if (own.isEmpty()) {
      return databaseConnector(settings);
    }
    T24_COPY_ONLY.check(settings);
    SourceOptions options =
        SourceOptions.of(new Options("a T24 source", own).only(SourceOptions.NAMES));
    Map<String, String> others = Maps.filterKeys(settings.options(), it -> !own.containsKey(it));
    Connector database = databaseConnector(settings.withOptions(others));
    return new T24Connector(database, settings, options);
  }
}
