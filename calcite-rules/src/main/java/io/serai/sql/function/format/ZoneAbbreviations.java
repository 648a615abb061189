package io.serai.sql.function.format;

import io.serai.core.value.Dates;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Set;

/** What the time zone database calls a zone's time: letters where they are in use, else digits. */
final class ZoneAbbreviations {
  private static final DateTimeFormatter LETTERS = DateTimeFormatter.ofPattern("zzz", Locale.US);
  private static final DateTimeFormatter DIGITS = DateTimeFormatter.ofPattern("x", Locale.US);

  /** The JDK makes up names for the other zones, some of which are these with other offsets. */
  private static final Set<String> IN_USE =
      Set.of(
          """
          SST-11 HST-10 HDT-09 AKST-09 AKDT-08 PST-08 PDT-07 MST-07 MDT-06 CST-06 CDT-05 CST-05 \
          CDT-04 EST-05 EDT-04 AST-04 ADT-03 NST-0330 NDT-0230 GMT+00 WET+00 WEST+01 BST+01 IST+01 \
          CET+01 WAT+01 CEST+02 EET+02 CAT+02 SAST+02 IST+02 IDT+03 EEST+03 EAT+03 MSK+03 MSD+04 \
          PKT+05 IST+0530 WIB+07 WITA+08 CST+08 HKT+08 AWST+08 WIT+09 JST+09 KST+09 ACST+0930 \
          AEST+10 ACDT+1030 AEDT+11 NZST+12 NZDT+13"""
              .split(" ", -1));

  private ZoneAbbreviations() {}

  static String at(long instant, ZoneId zone) {
    if (zone.equals(ZoneOffset.UTC)) {
      return "UTC";
    }
    ZonedDateTime time = Dates.toInstant(instant).atZone(zone);
    String letters = LETTERS.format(time);
    String digits = DIGITS.format(time);
    return IN_USE.contains(letters + digits) ? letters : digits;
  }
}
