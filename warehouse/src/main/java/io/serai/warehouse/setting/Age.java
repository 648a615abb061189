package io.serai.warehouse.setting;

import io.serai.core.error.SqlState;
import io.serai.core.type.Type;
import io.serai.core.value.Intervals;
import io.serai.core.value.TextFormat;
import io.serai.core.value.Value;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.regex.Pattern;

/** An interval after which data is removed. Its months are the calendar's, so none goes early. */
public record Age(int months, Duration rest) {
  private static final int MOST_YEARS = 1000;

  /** PostgreSQL would read it as seconds, where a person probably means days. */
  private static final Pattern WITHOUT_UNIT = Pattern.compile("(?=.*[1-9])[-+.\\s\\d]+");

  public static Age parse(String text) {
    if (WITHOUT_UNIT.matcher(text).matches()) {
      throw SqlState.INVALID_PARAMETER_VALUE
          .error("the age \"" + text + "\" has no unit")
          .hint("Write one, as in '30 days'.");
    }
    Value interval = TextFormat.of(Type.INTERVAL, ZoneOffset.UTC).parse(text);
    Age age =
        new Age(
            Intervals.months(interval.word(), interval.heap()),
            Duration.ofDays(Intervals.days(interval.word(), interval.heap()))
                .plus(Intervals.micros(interval.word(), interval.heap()), ChronoUnit.MICROS));
    Instant reached = age.reachedFrom(Instant.EPOCH);
    if (reached.isBefore(Instant.EPOCH)
        || reached.isAfter(
            Instant.EPOCH.atOffset(ZoneOffset.UTC).plusYears(MOST_YEARS).toInstant())) {
      throw SqlState.INVALID_PARAMETER_VALUE.error(
          "the age \"%s\" is not between 0 and %d years".formatted(text, MOST_YEARS));
    }
    return age;
  }

  /** What happened before this moment has reached the age by the given one. */
  public Instant before(Instant end) {
    return end.atOffset(ZoneOffset.UTC).minusMonths(months).minus(rest).toInstant();
  }

  public Instant reachedFrom(Instant start) {
    return start.atOffset(ZoneOffset.UTC).plusMonths(months).plus(rest).toInstant();
  }
}
