package io.serai.modeling.storage;

import com.google.common.base.Strings;
import com.google.common.math.LongMath;
import io.serai.core.error.SqlState;
import io.serai.warehouse.engine.Engine;
import io.serai.warehouse.setting.KnownSettings;
import io.serai.warehouse.setting.SystemSettings;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The sizes from which an object is big, and intermediate. */
record SizeClasses(long big, long intermediate) {
  static final List<String> SETTINGS =
      List.of(KnownSettings.STORAGE_BIG, KnownSettings.STORAGE_INTERMEDIATE);

  private static final List<String> UNITS = List.of("", "k", "m", "g", "t");
  private static final Pattern SIZE = Pattern.compile("(\\d{1,18}) ?(?:([kmgt]?)b)?");

  static SizeClasses of(Engine engine) {
    return new SizeClasses(
        parse(SystemSettings.get(engine, KnownSettings.STORAGE_BIG)),
        parse(SystemSettings.get(engine, KnownSettings.STORAGE_INTERMEDIATE)));
  }

  static long parse(String text) {
    Matcher size = SIZE.matcher(text.strip().toLowerCase(Locale.ROOT));
    if (!size.matches()) {
      throw SqlState.INVALID_PARAMETER_VALUE
          .error("invalid size: \"" + text + "\"")
          .hint("Write a whole number of bytes, or of kB, MB, GB or TB, as in '500MB'.");
    }
    long unit = 1L << (10 * UNITS.indexOf(Strings.nullToEmpty(size.group(2))));
    return LongMath.saturatedMultiply(Long.parseLong(size.group(1)), unit);
  }

  String of(long bytes) {
    if (bytes >= big) {
      return "big";
    }
    return bytes >= intermediate ? "intermediate" : "small";
  }
}
