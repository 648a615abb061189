package io.serai.sql.function.format;

import java.time.DayOfWeek;
import java.time.Month;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The keywords of a template for dates and times. */
enum DateField {
  MERIDIEM(0, Reckoning.ANY, "AM PM"),
  DOTTED_MERIDIEM(0, Reckoning.ANY, "A.M. P.M."),
  ERA(0, Reckoning.ANY, "AD BC"),
  DOTTED_ERA(0, Reckoning.ANY, "A.D. B.C."),
  HOUR_OF_12(2, Reckoning.ANY, "HH HH12"),
  HOUR(2, Reckoning.ANY, "HH24"),
  MINUTE(2, Reckoning.ANY, "MI"),
  SECOND(2, Reckoning.ANY, "SS"),
  MILLISECOND(3, Reckoning.ANY, "MS"),
  MICROSECOND(6, Reckoning.ANY, "US"),
  FRACTION(6, Reckoning.ANY, "FF1 FF2 FF3 FF4 FF5 FF6"),
  SECOND_OF_DAY(5, Reckoning.ANY, "SSSS SSSSS"),
  ZONE(0, Reckoning.ANY, "TZ"),
  OFFSET(0, Reckoning.ANY, "OF"),
  OFFSET_HOURS(0, Reckoning.ANY, "TZH"),
  OFFSET_MINUTES(2, Reckoning.ANY, "TZM"),
  CENTURY(2, Reckoning.ANY, "CC"),
  YEAR(4, Reckoning.GREGORIAN, "YYYY YYY YY Y"),
  YEAR_WITH_COMMA(5, Reckoning.GREGORIAN, "Y,YYY"),
  ISO_YEAR(4, Reckoning.ISO, "IYYY IYY IY I"),
  QUARTER(1, Reckoning.ANY, "Q"),
  MONTH(2, Reckoning.GREGORIAN, "MM"),
  MONTH_NAME(0, Reckoning.GREGORIAN, "MONTH Month"),
  SHORT_MONTH_NAME(0, Reckoning.GREGORIAN, "MON Mon"),
  ROMAN_MONTH(0, Reckoning.GREGORIAN, "RM"),
  WEEK(2, Reckoning.GREGORIAN, "WW"),
  ISO_WEEK(2, Reckoning.ISO, "IW"),
  WEEK_OF_MONTH(1, Reckoning.GREGORIAN, "W"),
  DAY(2, Reckoning.GREGORIAN, "DD"),
  DAY_OF_YEAR(3, Reckoning.GREGORIAN, "DDD"),
  ISO_DAY_OF_YEAR(3, Reckoning.ISO, "IDDD"),
  WEEKDAY(1, Reckoning.GREGORIAN, "D"),
  ISO_WEEKDAY(1, Reckoning.ISO, "ID"),
  WEEKDAY_NAME(0, Reckoning.ANY, "DAY Day"),
  SHORT_WEEKDAY_NAME(0, Reckoning.ANY, "DY Dy"),
  JULIAN_DAY(1, Reckoning.ANY, "J"),
  FIXED_FORMAT(0, Reckoning.ANY, "FX");

  /** The ways to name a day, which one template for input must not mix. */
  enum Reckoning {
    ANY,
    GREGORIAN,
    ISO
  }

  static final Map<String, DateField> BY_SPELLING = bySpelling();

  final Reckoning reckoning;

  private final int digits;
  private final String spellings;

  DateField(int digits, Reckoning reckoning, String spellings) {
    this.digits = digits;
    this.reckoning = reckoning;
    this.spellings = spellings;
  }

  /** How many digits it has when spelled so; 0 if it is not a number. */
  int digits(String spelling) {
    return switch (this) {
      case YEAR, ISO_YEAR, SECOND_OF_DAY -> spelling.length();
      case FRACTION -> spelling.charAt(2) - '0';
      default -> digits;
    };
  }

  /** The words that it stands for, in capitals and in the order of their values. */
  List<String> words() {
    return switch (this) {
      case MERIDIEM, DOTTED_MERIDIEM, ERA, DOTTED_ERA -> List.of(spellings.split(" ", -1));
      case MONTH_NAME -> Stream.of(Month.values()).map(Month::name).toList();
      case WEEKDAY_NAME ->
          IntStream.range(0, 7).mapToObj(i -> DayOfWeek.SUNDAY.plus(i).name()).toList();
      case SHORT_MONTH_NAME -> shortened(MONTH_NAME);
      case SHORT_WEEKDAY_NAME -> shortened(WEEKDAY_NAME);
      case ROMAN_MONTH -> IntStream.rangeClosed(1, 12).mapToObj(Numerals::roman).toList();
      default -> List.of();
    };
  }

  private static List<String> shortened(DateField names) {
    return names.words().stream().map(name -> name.substring(0, 3)).toList();
  }

  private static Map<String, DateField> bySpelling() {
    Map<String, DateField> fields = new HashMap<>();
    for (DateField field : values()) {
      Stream.of(field.spellings.split(" ", -1)).forEach(spelling -> fields.put(spelling, field));
    }
    return TemplateReader.keywords(fields);
  }
}
