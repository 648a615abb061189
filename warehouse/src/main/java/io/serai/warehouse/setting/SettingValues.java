package io.serai.warehouse.setting;

import com.google.common.base.Strings;
import com.google.common.math.LongMath;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.type.Type;
import io.serai.core.value.TextFormat;
import io.serai.core.value.Zones;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The forms that the values of settings take. */
public final class SettingValues {
  static final Setting.Parser ANY = (name, value) -> value;

  static final Setting.Parser FIXED =
      (name, value) -> {
        throw SqlState.CANT_CHANGE_RUNTIME_PARAM.error(
            "parameter \"" + name + "\" cannot be changed");
      };

  static final Setting.Parser SYSTEM =
      (name, value) -> {
        throw SqlState.CANT_CHANGE_RUNTIME_PARAM
            .error("parameter \"" + name + "\" cannot be changed now")
            .hint("It holds for the whole warehouse. Use ALTER SYSTEM SET.");
      };

  private static final Pattern DURATION =
      Pattern.compile("\\s*(\\d{1,18}(?:\\.\\d{0,9})?)\\s*(us|ms|s|min|h|d)?\\s*");
  private static final List<String> SIZE_UNITS = List.of("", "k", "m", "g", "t");
  private static final Pattern SIZE = Pattern.compile("(\\d{1,18}) ?(?:([kmgt]?)b)?");
  private static final Pattern LIST_ITEM =
      Pattern.compile("\\G\\s*(?:\"((?:[^\"]|\"\")*+)\"|([^\\s,\"]+))\\s*(?:,|$)");

  /** Milliseconds in each unit, largest first. */
  private static final List<Map.Entry<String, Double>> UNITS =
      List.of(
          Map.entry("d", 86_400_000.0),
          Map.entry("h", 3_600_000.0),
          Map.entry("min", 60_000.0),
          Map.entry("s", 1000.0),
          Map.entry("ms", 1.0),
          Map.entry("us", 0.001));

  private SettingValues() {}

  public static String bool(String name, String value) {
    try {
      return TextFormat.of(Type.BOOLEAN, ZoneOffset.UTC).parse(value).word() != 0 ? "on" : "off";
    } catch (SeraiException malformed) {
      throw SqlState.INVALID_PARAMETER_VALUE
          .error("parameter \"" + name + "\" requires a Boolean value")
          .causedBy(malformed);
    }
  }

  /** One of some words, in any letter case. */
  static Setting.Parser oneOf(String... words) {
    List<String> allowed = List.of(words);
    return (name, value) -> {
      String word = value.toLowerCase(Locale.ROOT);
      if (!allowed.contains(word)) {
        throw invalid(name, value).hint("Available values: " + String.join(", ", allowed) + ".");
      }
      return word;
    };
  }

  /** Refuses the values of a form that Serai would not honour. */
  static Setting.Parser only(Setting.Parser form, String... honoured) {
    List<String> allowed = List.of(honoured);
    return (name, value) -> {
      String parsed = form.parse(name, value);
      if (!allowed.contains(parsed)) {
        throw SeraiException.unsupported(name + " = '" + value + "'")
            .hint("Use '" + allowed.get(0) + "'.");
      }
      return parsed;
    };
  }

  static String encoding(String name, String value) {
    String letters = value.replaceAll("[^A-Za-z0-9]", "").toUpperCase(Locale.ROOT);
    return switch (letters) {
      case "UTF8", "UNICODE" -> "UTF8";
      case "SQLASCII" -> "SQL_ASCII";
      default -> value;
    };
  }

  static String dateStyle(String name, String value) {
    return Set.of("iso", "mdy", "us", "noneuro", "noneuropean", "default")
            .containsAll(names(name, value))
        ? "ISO, MDY"
        : value;
  }

  /** A region takes its proper letter case, and an offset in hours PostgreSQL's POSIX name. */
  static String timeZone(String name, String value) {
    ZoneId zone = Zones.setting(value);
    if (zone instanceof ZoneOffset offset && value.matches("[+-]?[\\d.]+")) {
      int seconds = offset.getTotalSeconds();
      String size = seconds == 0 ? "00" : offset.getId().substring(1).replaceFirst(":00$", "");
      return seconds < 0 ? "<-" + size + ">+" + size : "<+" + size + ">-" + size;
    }
    return ZoneId.getAvailableZoneIds().stream()
        .filter(value::equalsIgnoreCase)
        .findFirst()
        .orElse(value);
  }

  static String nameList(String name, String value) {
    names(name, value);
    return value;
  }

  /** The names of a list with commas, folded to lower case unless they are quoted. */
  static List<String> names(String name, String value) {
    List<String> names = new ArrayList<>();
    Matcher item = LIST_ITEM.matcher(value);
    int end = 0;
    while (item.find()) {
      String quoted = item.group(1);
      names.add(
          quoted == null ? item.group(2).toLowerCase(Locale.ROOT) : quoted.replace("\"\"", "\""));
      end = item.end();
    }
    if (!value.substring(end).isBlank()) {
      throw invalid(name, value).detail("List syntax is invalid.");
    }
    return List.copyOf(names);
  }

  /** A length of time in the largest unit that divides it. */
  static String duration(String name, String value) {
    long millis = toDuration(name, value).toMillis();
    for (Map.Entry<String, Double> unit : UNITS) {
      if (millis > 0 && millis % unit.getValue() == 0) {
        return millis / unit.getValue().longValue() + unit.getKey();
      }
    }
    return "0";
  }

  static Duration toDuration(String name, String value) {
    Matcher match = DURATION.matcher(value);
    if (!match.matches()) {
      throw invalid(name, value)
          .hint(
              "Valid units for this parameter are \"us\", \"ms\", \"s\", \"min\", \"h\", and \"d\".");
    }
    double millis = Double.parseDouble(match.group(1));
    for (Map.Entry<String, Double> unit : UNITS) {
      if (unit.getKey().equals(match.group(2))) {
        millis *= unit.getValue();
      }
    }
    if (millis > Integer.MAX_VALUE) {
      throw invalid(name, value).hint("Value exceeds integer range.");
    }
    return Duration.ofMillis((long) Math.rint(millis));
  }

  public static long toBytes(String text) {
    Matcher size = SIZE.matcher(text.strip().toLowerCase(Locale.ROOT));
    if (!size.matches()) {
      throw SqlState.INVALID_PARAMETER_VALUE
          .error("invalid size: \"" + text + "\"")
          .hint("Write a whole number of bytes, or of kB, MB, GB or TB, as in '500MB'.");
    }
    long unit = 1L << (10 * SIZE_UNITS.indexOf(Strings.nullToEmpty(size.group(2))));
    return LongMath.saturatedMultiply(Long.parseLong(size.group(1)), unit);
  }

  private static SeraiException invalid(String name, String value) {
    return SqlState.INVALID_PARAMETER_VALUE.error(
        "invalid value for parameter \"" + name + "\": \"" + value + "\"");
  }
}
