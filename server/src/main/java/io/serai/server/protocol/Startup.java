package io.serai.server.protocol;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * What a client asks for as it connects.
 *
 * @param settings in the order in which they apply
 * @param extensions the protocol extensions that it would like, none of which Serai has
 */
record Startup(
    String user, String database, Map<String, String> settings, List<String> extensions) {
  private static final String EXTENSION_PREFIX = "_pq_.";
  private static final Set<String> OFF = Set.of("false", "off", "no", "0");
  private static final Pattern WORD = Pattern.compile("(?:[^\\s\\\\]++|\\\\.)++");

  /** Reads the parameters that follow the protocol's version. */
  static Startup read(Message message) {
    Map<String, String> given = new LinkedHashMap<>();
    for (String name = message.string(); !name.isEmpty(); name = message.string()) {
      given.put(name, message.string());
    }
    message.end();
    String user = remove(given, "user", "");
    if (user.isEmpty()) {
      throw SqlState.INVALID_AUTHORIZATION_SPECIFICATION.error(
          "no user name specified in startup packet");
    }
    if (!OFF.contains(remove(given, "replication", "off").toLowerCase(Locale.ROOT))) {
      throw SeraiException.unsupported("a replication connection");
    }
    String database = remove(given, "database", user);
    List<String> extensions =
        given.keySet().stream().filter(name -> name.startsWith(EXTENSION_PREFIX)).toList();
    extensions.forEach(given::remove);
    Map<String, String> settings = options(remove(given, "options", ""));
    settings.putAll(given);
    return new Startup(user, database, settings, extensions);
  }

  /** Reads {@code -c name=value --name=value}, where a backslash protects the next character. */
  private static Map<String, String> options(String text) {
    List<String> words = new ArrayList<>();
    WORD.matcher(text).results().forEach(w -> words.add(w.group().replaceAll("\\\\(.)", "$1")));
    Map<String, String> settings = new LinkedHashMap<>();
    for (Iterator<String> rest = words.iterator(); rest.hasNext(); ) {
      String word = rest.next();
      String option = word.equals("-c") && rest.hasNext() ? word + rest.next() : word;
      int equals = option.indexOf('=');
      if (equals < 0 || !(option.startsWith("-c") || option.startsWith("--"))) {
        throw SqlState.SYNTAX_ERROR
            .error("invalid command-line argument for server process: " + word)
            .hint("Write each option as -c name=value.");
      }
      settings.put(option.substring(2, equals).replace('-', '_'), option.substring(equals + 1));
    }
    return settings;
  }

  private static String remove(Map<String, String> given, String name, String otherwise) {
    String value = given.remove(name);
    return value == null || value.isEmpty() ? otherwise : value;
  }
}
