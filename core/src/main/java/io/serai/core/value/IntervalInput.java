package io.serai.core.value;

import static io.serai.core.value.IntervalUnit.DAY;
import static io.serai.core.value.IntervalUnit.HOUR;
import static io.serai.core.value.IntervalUnit.MICROSECOND;
import static io.serai.core.value.IntervalUnit.MILLISECOND;
import static io.serai.core.value.IntervalUnit.MINUTE;
import static io.serai.core.value.IntervalUnit.MONTH;
import static io.serai.core.value.IntervalUnit.SECOND;
import static io.serai.core.value.IntervalUnit.WEEK;
import static io.serai.core.value.IntervalUnit.YEAR;

import io.serai.core.column.Heap;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import java.math.BigDecimal;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads one interval, in words ({@code 1 day 02:00 ago}), in the SQL standard's form ({@code 1-2 3
 * 4:05}) or in ISO 8601's ({@code P1DT2H}). A fraction of a unit spills into the smaller fields.
 */
final class IntervalInput {
  private static final int MAX_LENGTH = 256;
  private static final Pattern PART =
      Pattern.compile(
          """
          [\\s,@]*(?:
              (?<ago>ago)
            | (?:(?<sign>[+-])\\s*(?=\\d))?(?:
                (?<first>\\d+):(?<second>\\d+)(?::(?<third>\\d+))?(?<fraction>\\.\\d*)?
              | (?<years>\\d+)-(?<months>\\d++)(?![-.])
              | (?<number>\\d*\\.\\d+|\\d+(?:\\.(?![a-z]))?)\\s*(?<unit>(?!ago)[a-z]+)?)
          )[\\s,]*
          """,
          Pattern.COMMENTS);

  /** The units that the next number may follow without a space, as in {@code 1h30m}. */
  private static final Set<String> MAY_TOUCH = Set.of("y", "mon", "d", "h", "m", "s", "dec");

  private static final Pattern ISO_DESIGNATED =
      iso("P(?=.)(?:#Y)?(?:#M)?(?:#W)?(?:#D)?(?:T(?:#H)?(?:#M)?(?:#S)?)?");
  private static final Pattern ISO_EXTENDED = iso("P#(?:-#(?:-#)?)?(?:T#(?::#(?::#)?)?)?");
  private static final Pattern ISO_BASIC =
      iso("P(\\d{4})(\\d\\d)(\\d\\d)(?:T(\\d\\d)(\\d\\d)(\\d\\d))?");

  private final String text;
  private final Set<IntervalUnit> seen = EnumSet.noneOf(IntervalUnit.class);
  private long months;
  private long days;
  private long micros;

  IntervalInput(String text) {
    this.text = text;
  }

  private static Pattern iso(String template) {
    return Pattern.compile(template.replace("#", "(-?(?:\\d+(?:\\.\\d*)?|\\.\\d+))"));
  }

  long read(Heap heap) {
    require(text.length() <= MAX_LENGTH);
    try {
      List<IntervalUnit> positional = List.of(YEAR, MONTH, DAY, HOUR, MINUTE, SECOND);
      if (!readIso(ISO_DESIGNATED, List.of(YEAR, MONTH, WEEK, DAY, HOUR, MINUTE, SECOND))
          && !readIso(ISO_BASIC, positional)
          && !readIso(ISO_EXTENDED, positional)) {
        readParts(text.toLowerCase(Locale.ROOT));
      }
      if (months != (int) months) {
        throw SqlState.DATETIME_FIELD_OVERFLOW.error("interval out of range");
      }
      return Intervals.of((int) months, Math.toIntExact(days), micros, heap);
    } catch (ArithmeticException | NumberFormatException e) {
      throw fieldOverflow();
    }
  }

  private boolean readIso(Pattern form, List<IntervalUnit> units) {
    Matcher match = form.matcher(text);
    if (!match.matches()) {
      return false;
    }
    for (int i = 0; i < units.size(); i++) {
      if (match.group(i + 1) != null) {
        add(new BigDecimal(match.group(i + 1)), units.get(i));
      }
    }
    return true;
  }

  private void readParts(String folded) {
    boolean ago = false;
    Matcher part = PART.matcher(folded);
    for (int at = 0; at < folded.length(); at = part.end()) {
      require(part.region(at, folded.length()).lookingAt());
      int sign = "-".equals(part.group("sign")) ? -1 : 1;
      if (part.group("ago") != null) {
        ago = true;
      } else if (part.group("first") != null) {
        addClock(sign, part);
      } else if (part.group("years") != null) {
        long extraMonths = Long.parseLong(part.group("months"));
        requireField(extraMonths < 12);
        long years = Integer.parseInt(part.group("years"));
        add(BigDecimal.valueOf(sign * (12 * years + extraMonths)), MONTH);
      } else {
        BigDecimal amount = new BigDecimal(part.group("number"));
        add(sign < 0 ? amount.negate() : amount, unit(part, folded));
      }
    }
    require(!seen.isEmpty());
    if (ago) {
      months = -months;
      days = -days;
      micros = Math.negateExact(micros);
    }
  }

  /** A number without a unit counts seconds if it comes last, and days if hours follow it. */
  private IntervalUnit unit(Matcher part, String folded) {
    if (part.group("unit") != null) {
      int end = part.end("unit");
      char next = end < folded.length() ? folded.charAt(end) : ' ';
      boolean touchesNumber = next == '+' || Ascii.isDigit(next);
      require(touchesNumber ? MAY_TOUCH.contains(part.group("unit")) : next != '-' && next != '.');
      return IntervalUnit.named(part.group("unit")).orElseThrow(this::malformed);
    }
    if (part.end() == folded.length()) {
      return SECOND;
    }
    Matcher next = PART.matcher(folded).region(part.end(), folded.length());
    require(next.lookingAt());
    require(
        next.group("first") != null || (next.group("unit") != null && unit(next, folded) == HOUR));
    return DAY;
  }

  private void addClock(int sign, Matcher part) {
    String fraction = part.group("fraction");
    String third = part.group("third");
    boolean withoutHours = third == null && fraction != null;
    long hours = withoutHours ? 0 : Long.parseLong(part.group("first"));
    long minutes = Long.parseLong(part.group(withoutHours ? "first" : "second"));
    long seconds =
        Long.parseLong(withoutHours ? part.group("second") : third == null ? "0" : third);
    requireField(minutes <= 59 && seconds <= 60);
    add(BigDecimal.valueOf(sign * hours), HOUR);
    add(BigDecimal.valueOf(sign * minutes), MINUTE);
    add(BigDecimal.valueOf(sign * seconds), SECOND);
    add(BigDecimal.ZERO, MILLISECOND);
    long rest = fraction == null ? 0 : DateTimeInput.fractionMicros(fraction);
    add(BigDecimal.valueOf(sign * rest), MICROSECOND);
  }

  private void add(BigDecimal amount, IntervalUnit unit) {
    require(seen.add(unit));
    long whole = amount.toBigInteger().longValueExact();
    double fraction = amount.subtract(BigDecimal.valueOf(whole)).doubleValue();
    if (unit.micros > 0) {
      micros = Math.addExact(micros, Math.multiplyExact(whole, unit.micros));
      addMicros(fraction * (double) unit.micros);
      return;
    }
    months += (long) Math.toIntExact(whole) * unit.months;
    days += whole * unit.days;
    if (unit.months > 1) {
      months += (long) Math.rint(fraction * unit.months);
      return;
    }
    double extraDays = fraction * (unit == MONTH ? Intervals.DAYS_PER_MONTH : unit.days);
    days += (long) extraDays;
    addMicros(extraDays % 1 * (double) Intervals.MICROS_PER_DAY);
  }

  /** Rounds halves towards zero. */
  private void addMicros(double amount) {
    long carry = Math.abs(amount % 1) > 0.5 ? (long) Math.signum(amount) : 0;
    micros = Math.addExact(micros, (long) amount + carry);
  }

  private void require(boolean wellFormed) {
    if (!wellFormed) {
      throw malformed();
    }
  }

  private void requireField(boolean inRange) {
    if (!inRange) {
      throw fieldOverflow();
    }
  }

  private SeraiException malformed() {
    return SqlState.INVALID_DATETIME_FORMAT.error(
        "invalid input syntax for type interval: \"" + text + '"');
  }

  private SeraiException fieldOverflow() {
    return SqlState.INTERVAL_FIELD_OVERFLOW.error(
        "interval field value out of range: \"" + text + '"');
  }
}
