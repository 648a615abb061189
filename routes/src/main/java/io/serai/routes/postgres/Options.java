package io.serai.routes.postgres;

import static io.serai.routes.option.Options.MASK;
import static io.serai.routes.option.Options.invalid;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.remote.Keep;
import io.serai.core.source.SourceSettings;
import io.serai.routes.database.Database;
import io.serai.routes.database.PostgresUrl;
import io.serai.routes.database.Succession;
import io.serai.routes.option.Choice;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.postgresql.PGProperty;

/**
 * A source's settings, checked.
 *
 * @param source the source's name, for messages
 * @param installed the name of the schema, the publication and the slot
 * @param token what marks a logical message as this source's own
 * @param url the driver's URL, which holds no secret
 * @param properties the driver's properties, which do
 */
record Options(
    String source,
    String installed,
    String token,
    String url,
    Properties properties,
    Choice choice,
    Keep keep,
    long maxRetainedWal,
    Succession succession) {

  static final String PREFIX = "serai_";
  static final Set<String> ALTERABLE =
      Set.of("url", "username", "password", Keep.OPTION, "max_retained_wal");

  private static final List<String> NAMES =
      List.of(
          "url",
          "username",
          "password",
          "schema",
          "tables",
          "exclude_columns",
          "keep",
          "max_retained_wal");
  private static final Pattern SIZE = Pattern.compile("(\\d{1,6}) ?([kmgt])b");

  static Options of(SourceSettings settings) {
    Map<String, String> given = settings.options();
    var options = new io.serai.routes.option.Options("a postgres source", given).only(NAMES);
    PostgresUrl url = PostgresUrl.of(options);
    Properties properties = url.properties();
    if (given.containsKey("username")) {
      PGProperty.USER.set(properties, given.get("username"));
    }
    if (given.containsKey("password")) {
      PGProperty.PASSWORD.set(properties, given.get("password"));
    }
    if (!PGProperty.USER.isPresent(properties)) {
      throw invalid("a postgres source needs the option username");
    }
    return new Options(
        settings.name(),
        PREFIX + settings.identity(),
        settings.token(),
        url.address(),
        properties,
        Choice.of(options),
        Keep.of(given),
        size(given.getOrDefault("max_retained_wal", "10GB")),
        new Succession(settings.identity(), settings.term()));
  }

  static String redact(String option, String value) {
    return NAMES.contains(option) ? Database.redact(option, value) : MASK;
  }

  boolean isCopied() {
    return keep == Keep.COPY;
  }

  String username() {
    return properties.getProperty(PGProperty.USER.getName(), "");
  }

  /** An error that names the source. */
  SeraiException error(SqlState state, String what) {
    return state.error("source \"" + source + "\" " + what);
  }

  @Override
  public String toString() {
    return "source " + source;
  }

  private static long size(String text) {
    String lower = text.strip().toLowerCase(Locale.ROOT);
    if (lower.equals("unlimited")) {
      return Long.MAX_VALUE;
    }
    Matcher size = SIZE.matcher(lower);
    if (!size.matches() || Long.parseLong(size.group(1)) == 0) {
      throw invalid("invalid value for option max_retained_wal: \"" + text + '"')
          .hint("Give a size in kB, MB, GB or TB, such as '20GB', or 'unlimited'.");
    }
    return Long.parseLong(size.group(1)) << (10 * (1 + "kmgt".indexOf(size.group(2))));
  }
}
