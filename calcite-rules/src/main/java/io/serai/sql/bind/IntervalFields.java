package io.serai.sql.bind;

import io.serai.core.column.Heap;
import io.serai.core.type.Type;
import io.serai.core.value.Intervals;
import io.serai.core.value.TextFormat;
import io.serai.core.value.Value;
import java.time.ZoneOffset;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/**
 * Constants such as {@code interval '90' day}, whose last field is their unit and their precision.
 */
final class IntervalFields {
  private static final Pattern ENDS_WITHOUT_UNIT = Pattern.compile("(?:^|\\s)[+-]?[\\d.]++$");
  private static final Pattern SHORT_CLOCK = Pattern.compile("(?<![\\d:])\\d++:\\d++(?![:.])");

  private IntervalFields() {}

  static Value read(String text, Type type, String fields) {
    String unit = fields.substring(fields.lastIndexOf(' ') + 1);
    String full = ENDS_WITHOUT_UNIT.matcher(text.strip()).find() ? text + " " + unit : text;
    if (fields.equals("minute to second")) {
      full = SHORT_CLOCK.matcher(full).replaceFirst("0:$0");
    }
    Value value = TextFormat.of(type, ZoneOffset.UTC).parse(full);
    int months = Intervals.months(value.word(), value.heap());
    int days = Intervals.days(value.word(), value.heap());
    long micros = Intervals.micros(value.word(), value.heap());
    return switch (unit) {
      case "year" -> of(type, months - months % 12, 0, 0);
      case "month" -> of(type, months, 0, 0);
      case "day" -> of(type, months, days, 0);
      case "hour" -> of(type, months, days, micros - micros % TimeUnit.HOURS.toMicros(1));
      case "minute" -> of(type, months, days, micros - micros % TimeUnit.MINUTES.toMicros(1));
      default -> value;
    };
  }

  private static Value of(Type type, int months, int days, long micros) {
    Heap heap = new Heap();
    return Value.of(type, Intervals.of(months, days, micros, heap), heap);
  }
}
