package io.serai.routes.jdbc;

import static java.util.Objects.requireNonNull;

import io.serai.core.source.SourceSettings;
import io.serai.routes.database.Database;
import io.serai.routes.database.Succession;
import io.serai.routes.option.Choice;
import io.serai.routes.option.Options;
import java.sql.Connection;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A source's settings, checked.
 *
 * @param versionColumns each {@code [table.]column}
 * @param isolation a level of {@link Connection}, or null for the one that suits the database
 */
record JdbcOptions(
    Database database,
    Choice choice,
    Duration interval,
    List<Choice.Path> versionColumns,
    List<Logged> changeTables,
    @Nullable Integer isolation) {

  static final Set<String> ALTERABLE =
      Set.of(
          "url",
          "username",
          "password",
          "poll_interval",
          "version_column",
          "change_table",
          "isolation");
  static final List<String> NAMES =
      List.of(
          "url",
          "username",
          "password",
          "schema",
          "tables",
          "exclude_columns",
          "keep",
          "poll_interval",
          "version_column",
          "change_table",
          "isolation");

  private static final Map<String, Integer> LEVELS =
      Map.of(
          "read committed", Connection.TRANSACTION_READ_COMMITTED,
          "repeatable read", Connection.TRANSACTION_REPEATABLE_READ,
          "serializable", Connection.TRANSACTION_SERIALIZABLE);

  /** A table, and the one that lists its changes. */
  record Logged(Choice.Name table, Choice.Name changes) {}

  static JdbcOptions of(SourceSettings settings) {
    Options options = new Options("a jdbc source", settings.options()).only(NAMES);
    return new JdbcOptions(
        Database.of(
            "source \"" + settings.name() + '"',
            options,
            settings.folder(),
            new Succession(settings.identity(), settings.term())),
        Choice.of(options),
        options.duration("poll_interval", Duration.ofSeconds(1)),
        options.text("version_column").orElse("").isBlank()
            ? List.of()
            : Choice.paths(options, "version_column", 2),
        options
            .parsed(
                "change_table",
                JdbcOptions::pairs,
                "Pair each table with its change table, as in 'orders = orders_log, a = b'.")
            .orElse(List.of()),
        options
            .parsed(
                "isolation",
                text -> requireNonNull(LEVELS.get(text.toLowerCase(Locale.ROOT))),
                "Give 'read committed', 'repeatable read' or 'serializable'.")
            .orElse(null));
  }

  /** Outside quotes, an equals sign joins two names as a dot does. */
  private static List<Logged> pairs(String text) {
    if (text.isEmpty()) {
      return List.of();
    }
    String dotted = text.replaceAll("=(?=[^\"]*+(?:\"[^\"]*+\"[^\"]*+)*+$)", ".");
    return Choice.paths(new Options("", Map.of("pairs", dotted)), "pairs", 2).stream()
        .map(pair -> new Logged(pair.names().get(0), pair.names().get(1)))
        .toList();
  }
}
