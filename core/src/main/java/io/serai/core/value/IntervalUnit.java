package io.serai.core.value;

import java.util.Arrays;
import java.util.Optional;
import java.util.Set;

/** What a number in an interval's text counts. Each unit is a whole number of one stored field. */
public enum IntervalUnit {
  MICROSECOND(0, 0, 1, "us usec usecs usecond useconds microsecond microseconds"),
  MILLISECOND(0, 0, 1000, "ms msec msecs msecond mseconds millisecond milliseconds"),
  SECOND(0, 0, Dates.MICROS_PER_SECOND, "s sec secs second seconds"),
  MINUTE(0, 0, Dates.MICROS_PER_MINUTE, "m min mins minute minutes"),
  HOUR(0, 0, Dates.MICROS_PER_HOUR, "h hr hrs hour hours"),
  DAY(0, 1, 0, "d day days"),
  WEEK(0, 7, 0, "w week weeks"),
  MONTH(1, 0, 0, "mon mons month months"),
  YEAR(12, 0, 0, "y yr yrs year years"),
  DECADE(120, 0, 0, "dec decs decade decades"),
  CENTURY(1200, 0, 0, "c cent century centuries"),
  MILLENNIUM(12_000, 0, 0, "mil mils millennium millenniums millennia");

  final int months;
  final int days;
  final long micros;
  private final String spellings;

  IntervalUnit(int months, int days, long micros, String spellings) {
    this.months = months;
    this.days = days;
    this.micros = micros;
    this.spellings = spellings;
  }

  public static Optional<IntervalUnit> named(String word) {
    return Arrays.stream(values())
        .filter(unit -> Set.of(unit.spellings.split(" ", -1)).contains(word))
        .findFirst();
  }
}
