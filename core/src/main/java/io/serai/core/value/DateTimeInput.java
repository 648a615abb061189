package io.serai.core.value;

import static io.serai.core.value.Dates.MICROS_PER_DAY;
import static io.serai.core.value.Dates.MICROS_PER_HOUR;
import static io.serai.core.value.Dates.MICROS_PER_SECOND;

import com.google.common.base.Splitter;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.type.Kind;
import java.time.DayOfWeek;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads one date, time or timestamp as people write them: a date, a clock time, a zone and an era,
 * in any order. A date's numbers are month, day and year, unless the first has over two digits.
 */
final class DateTimeInput {
  private static final int MAX_LENGTH = 256;
  private static final int ABSENT = -1;
  private static final Set<String> NOISE = Set.of("at", "on", "tues", "weds", "thur", "thurs");
  private static final Splitter DATE_PARTS = Splitter.onPattern("[-/.]");
  private static final Pattern TOKEN =
      Pattern.compile(
          """
          [\\s,]*(?:
              (?<infinity>[+-]?infinity)
            | (?:t\\s*)?(?<clock>\\d+:\\d+(?::\\d+)?)(?<fraction>\\.\\d*)?
            | j(?<julian>\\d+)
            | (?<date>\\d+([-/.])(?:\\d\\d?|[a-z]+)\\6\\d+ | [a-z]{3,9}([-/.])\\d+\\7\\d+)
              (?![-/.\\d])
            | (?<ordinal>\\d{4}[-.]\\d{3}(?![-/.\\d]))
            | (?:t\\s*)?(?<number>\\d+)(?<decimals>\\.\\d*)?
            | (?<sign>[+-])\\s*(?<offset>\\d+(?::\\d+){0,2})
            | (?<word>(?!t\\b)[a-z]+(?:/[\\w/+-]+ | [+-]\\d[\\d:]* | \\d[a-z]{3})?)
          )[\\s,]*
          """,
          Pattern.COMMENTS);

  private final Kind kind;
  private final String text;
  private final ZoneId sessionZone;
  private final OptionalLong now;

  private final List<String> dateNumbers = new ArrayList<>();
  private int namedMonth = ABSENT;
  private @Nullable Long days;
  private long time = ABSENT;
  private @Nullable ZoneId zone;
  private @Nullable String era;
  private @Nullable String meridiem;
  private @Nullable Long infinity;

  DateTimeInput(Kind kind, String text, ZoneId sessionZone, OptionalLong now) {
    this.kind = kind;
    this.text = text;
    this.sessionZone = sessionZone;
    this.now = now;
  }

  long read() {
    String folded = text.strip().toLowerCase(Locale.ROOT);
    require(folded.length() <= MAX_LENGTH);
    Matcher token = TOKEN.matcher(folded);
    for (int at = 0; at < folded.length(); at = token.end()) {
      require(token.region(at, folded.length()).lookingAt());
      take(token, folded);
    }
    if (kind == Kind.TIME) {
      require(time != ABSENT && infinity == null);
      if (!dateNumbers.isEmpty()) {
        date();
      }
      return timeOfDay();
    }
    if (infinity != null) {
      require(days == null && dateNumbers.isEmpty() && time == ABSENT);
      return infinity;
    }
    long date = date();
    long micros = timeOfDay();
    if (kind == Kind.DATE) {
      return inRange(Dates.isDate(date), date);
    }
    long local = inRange(Dates.isNearTimestamps(date), date) * MICROS_PER_DAY + micros;
    long word =
        kind == Kind.TIMESTAMP ? local : Dates.toUtc(local, zone == null ? sessionZone : zone);
    return inRange(Dates.isTimestamp(word), word);
  }

  private void take(Matcher token, String folded) {
    if (token.group("infinity") != null) {
      infinity = token.group("infinity").startsWith("-") ? Dates.NEGATIVE_INFINITY : Dates.INFINITY;
    } else if (token.group("clock") != null) {
      takeClock(Splitter.on(':').splitToList(token.group("clock")), token.group("fraction"));
    } else if (token.group("julian") != null) {
      setDays(number(token.group("julian")) - Dates.JULIAN_DAYS);
    } else if (token.group("date") != null) {
      DATE_PARTS.split(token.group("date")).forEach(this::takeDatePart);
    } else if (token.group("ordinal") != null) {
      List<String> parts = DATE_PARTS.splitToList(token.group("ordinal"));
      int dayOfYear = number(parts.get(1));
      require(dayOfYear >= 1 && dayOfYear <= 366);
      setDays(Dates.days(number(parts.get(0)), 1, 1) + dayOfYear - 1);
    } else if (token.group("number") != null) {
      // A hyphen may start the offset after a time's digits, but not after a date's.
      require(kind == Kind.TIME || hasDate() || !folded.startsWith("-", token.end("number")));
      takeNumber(token.group("number"), token.group("decimals"));
    } else if (token.group("offset") != null) {
      takeOffset(token.group("sign").equals("-") ? -1 : 1, token.group("offset"));
    } else {
      takeWord(token.group("word"));
    }
  }

  private void takeClock(List<String> parts, @Nullable String fraction) {
    // Two numbers are hours and minutes, unless a fraction shows the last to be seconds.
    int first = parts.size() == 2 && fraction != null ? 1 : 0;
    long[] fields = new long[3];
    for (int i = 0; i < parts.size(); i++) {
      fields[first + i] = number(parts.get(i));
    }
    long micros = ((fields[0] * 60 + fields[1]) * 60 + fields[2]) * MICROS_PER_SECOND;
    micros += fraction == null ? 0 : fractionMicros(fraction);
    requireField(fields[0] <= 24 && fields[1] <= 59 && fields[2] <= 60 && micros <= MICROS_PER_DAY);
    setTime(micros);
  }

  /** The microseconds in a point and the digits after it. */
  static long fractionMicros(String fraction) {
    return (long) Math.rint(Double.parseDouble("0" + fraction) * MICROS_PER_SECOND);
  }

  private void takeNumber(String digits, @Nullable String fraction) {
    int length = digits.length();
    if (kind == Kind.TIME || hasDate()) {
      require(length == 6 || length == 4);
      takeClock(
          Splitter.fixedLength(2).splitToList(length == 4 ? digits + "00" : digits), fraction);
      return;
    }
    require(fraction == null);
    if (length >= 6 && dateNumbers.isEmpty() && namedMonth == ABSENT) {
      namedMonth = number(digits.substring(length - 4, length - 2));
      dateNumbers.add(digits.substring(length - 2));
      dateNumbers.add(digits.substring(0, length - 4));
    } else {
      dateNumbers.add(digits);
    }
  }

  private void takeDatePart(String part) {
    require(!hasDate());
    if (Ascii.isDigit(part.charAt(0))) {
      dateNumbers.add(part);
    } else {
      require(takeMonth(part));
    }
  }

  private boolean takeMonth(String word) {
    for (Month month : Month.values()) {
      if (names(word, month) || (month == Month.SEPTEMBER && word.equals("sept"))) {
        require(namedMonth == ABSENT);
        namedMonth = month.getValue();
        return true;
      }
    }
    return false;
  }

  private void takeOffset(int sign, String digits) {
    List<String> parts = Splitter.on(':').splitToList(digits);
    long[] fields = new long[3];
    for (int i = 0; i < parts.size(); i++) {
      fields[i] = parts.get(i).length() > 9 ? Integer.MAX_VALUE : number(parts.get(i));
    }
    if (parts.size() == 1 && digits.length() > 2) {
      fields[1] = fields[0] % 100;
      fields[0] /= 100;
    }
    if (fields[0] > 15 || fields[1] > 59 || fields[2] > 59) {
      throw failure(
          SqlState.INVALID_TIME_ZONE_DISPLACEMENT_VALUE, "time zone displacement out of range");
    }
    setZone(
        ZoneOffset.ofTotalSeconds(sign * (int) (fields[0] * 3600 + fields[1] * 60 + fields[2])));
  }

  private void takeWord(String word) {
    switch (word) {
      case "am", "pm" -> {
        require(meridiem == null);
        meridiem = word;
      }
      case "ad", "bc" -> {
        require(era == null);
        era = word;
      }
      case "epoch" -> {
        setDays(-Dates.UNIX_EPOCH_DAYS);
        setZone(ZoneOffset.UTC);
      }
      case "allballs" -> {
        setTime(0);
        setZone(ZoneOffset.UTC);
      }
      case "now" -> {
        setDays(Dates.dayOf(localNow(word)));
        setTime(Dates.timeOf(localNow(word)));
        setZone(ZoneOffset.ofTotalSeconds(Dates.offsetSeconds(now.getAsLong(), sessionZone)));
      }
      case "yesterday" -> setDays(Dates.dayOf(localNow(word)) - 1);
      case "today" -> setDays(Dates.dayOf(localNow(word)));
      case "tomorrow" -> setDays(Dates.dayOf(localNow(word)) + 1);
      default -> takeName(word);
    }
  }

  private void takeName(String word) {
    if (NOISE.contains(word)
        || Arrays.stream(DayOfWeek.values()).anyMatch(day -> names(word, day))
        || takeMonth(word)) {
      return;
    }
    boolean onlyLetters = word.chars().allMatch(Character::isLetter);
    setZone(onlyLetters ? Zones.find(word).orElseThrow(this::malformed) : Zones.named(word));
  }

  private static boolean names(String word, Enum<?> constant) {
    String name = constant.name();
    return word.equalsIgnoreCase(name) || word.equalsIgnoreCase(name.substring(0, 3));
  }

  private long localNow(String word) {
    if (now.isEmpty()) {
      throw SeraiException.unsupported("the date/time input '" + word + "' in this place")
          .hint("Use now() or current_date.");
    }
    return Dates.toLocal(now.getAsLong(), sessionZone);
  }

  private boolean hasDate() {
    return days != null || dateNumbers.size() + (namedMonth == ABSENT ? 0 : 1) >= 3;
  }

  private long date() {
    if (days != null) {
      require(dateNumbers.isEmpty() && namedMonth == ABSENT);
      return days;
    }
    List<String> numbers = new ArrayList<>(dateNumbers);
    require(numbers.size() == (namedMonth == ABSENT ? 3 : 2));
    String writtenYear = numbers.remove(numbers.get(0).length() > 2 ? 0 : numbers.size() - 1);
    int month = namedMonth == ABSENT ? number(numbers.remove(0)) : namedMonth;
    int day = number(numbers.get(0));
    long year = number(writtenYear);
    boolean beforeChrist = "bc".equals(era);
    if (writtenYear.length() <= 2 && !beforeChrist) {
      year += year < 70 ? 2000 : 1900;
    }
    requireField(year > 0);
    year = beforeChrist ? 1 - year : year;
    if (month < 1 || month > 12 || day < 1 || day > 31) {
      throw fieldOverflow().hint("Write the month before the day, or the date as YYYY-MM-DD.");
    }
    requireField(Dates.exists(year, month, day));
    return Dates.days(year, month, day);
  }

  private long timeOfDay() {
    long micros = time == ABSENT ? 0 : time;
    if (meridiem == null) {
      return micros;
    }
    requireField(micros < 13 * MICROS_PER_HOUR);
    long halfDay = 12 * MICROS_PER_HOUR;
    return micros % halfDay + (meridiem.equals("pm") ? halfDay : 0);
  }

  private void setDays(long value) {
    require(days == null);
    days = value;
  }

  private void setTime(long micros) {
    require(time == ABSENT);
    time = micros;
  }

  private void setZone(ZoneId value) {
    require(zone == null);
    zone = value;
  }

  private int number(String digits) {
    try {
      return Integer.parseInt(digits);
    } catch (NumberFormatException e) {
      throw fieldOverflow();
    }
  }

  private long inRange(boolean inRange, long value) {
    if (!inRange) {
      String what = kind == Kind.DATE ? "date" : "timestamp";
      throw failure(SqlState.DATETIME_FIELD_OVERFLOW, what + " out of range");
    }
    return value;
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
    String name = kind.sqlName().replace(" without time zone", "");
    return failure(SqlState.INVALID_DATETIME_FORMAT, "invalid input syntax for type " + name);
  }

  private SeraiException fieldOverflow() {
    return failure(SqlState.DATETIME_FIELD_OVERFLOW, "date/time field value out of range");
  }

  private SeraiException failure(SqlState state, String message) {
    return state.error(message + ": \"" + text + '"');
  }
}
