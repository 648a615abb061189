package io.serai.routes.mysql;

import io.serai.core.source.Connector;
import io.serai.core.source.SourceSettings;
import io.serai.routes.database.Database;
import io.serai.routes.database.Succession;
import io.serai.routes.feed.FeedConnector;
import io.serai.routes.option.Choice;
import io.serai.routes.option.CopyOnly;
import io.serai.routes.option.Options;
import io.serai.routes.t24.DatabaseSourceType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code CREATE SOURCE … TYPE mysql}: one database of MySQL or MariaDB, by its binary log. */
public final class MysqlSourceType extends DatabaseSourceType {
  private static final CopyOnly COPY_ONLY =
      new CopyOnly(
          "a mysql source",
          "the binary log leaves out the rows that a foreign key's cascade changes",
          "Use keep = 'copy', and store less with the options tables and exclude_columns.");

  private static final List<String> OPTIONS =
      List.of("url", "username", "password", "schema", "tables", "exclude_columns", "keep");
  private static final Pattern URL =
      Pattern.compile("(?s)\\s*jdbc:(mysql|mariadb)://[^/?,]+(/(?<database>[^/?]+)?)?(\\?.*)?");

  @Override
  public String name() {
    return "mysql";
  }

  @Override
  protected Set<String> alterableDatabaseOptions() {
    return CopyOnly.withKeep(Set.of("url", "username", "password"));
  }

  @Override
  protected String redactDatabaseOption(String option, String value) {
    return OPTIONS.contains(option) ? Database.redact(option, value) : Options.MASK;
  }

  @Override
  protected Connector databaseConnector(SourceSettings settings) {
    Options options = new Options("a mysql source", settings.options()).only(OPTIONS);
    COPY_ONLY.check(settings);
    Choice choice = Choice.of(options);
    Matcher url = URL.matcher(options.required("url"));
    if (!url.matches() || (url.group("database") == null && choice.schema() == null)) {
      throw Options.invalid("a mysql source needs a valid url")
          .hint(
              "Write url = 'jdbc:mysql://host:3306/database', with one host, and give the login in"
                  + " the options username and password.");
    }
    Database database =
        Database.of(
            "source \"" + settings.name() + '"',
            forOwnDriver(options),
            settings.folder(),
            new Succession(settings.identity(), settings.term()));
    return new FeedConnector(name(), settings, new MysqlFeed(settings.name(), database, choice));
  }

  /**
   * The log is read with the settings of MariaDB's driver, even if MySQL's is among the drivers.
   */
  private static Options forOwnDriver(Options options) {
    Map<String, String> values = new HashMap<>(options.values());
    values.put("url", options.required("url").replaceFirst("^\\s*jdbc:mysql:", "jdbc:mariadb:"));
    return new Options(options.owner(), values);
  }
}
