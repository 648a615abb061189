package io.serai.acceptance.ssb;

import com.google.common.base.Strings;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.MonthDay;
import java.time.format.TextStyle;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.SplittableRandom;

/** Writes one row of a dimension. Columns that no query reads have made-up words. */
final class DimensionRows {
  static final int DAYS = 2557;

  private static final LocalDate FIRST_DAY = LocalDate.of(1992, 1, 1);
  private static final Set<MonthDay> HOLIDAYS =
      Set.of(MonthDay.of(1, 1), MonthDay.of(7, 4), MonthDay.of(12, 25));
  private static final List<String> SEASONS = List.of("Winter", "Spring", "Summer", "Fall");
  private static final List<String> REGIONS = words("AFRICA,AMERICA,ASIA,EUROPE,MIDDLE EAST");
  // Five for each region, in the regions' order.
  private static final List<String> NATIONS =
      words(
          "ALGERIA,ETHIOPIA,KENYA,MOROCCO,MOZAMBIQUE,ARGENTINA,BRAZIL,CANADA,PERU,UNITED STATES,"
              + "CHINA,INDIA,INDONESIA,JAPAN,VIETNAM,FRANCE,GERMANY,ROMANIA,RUSSIA,UNITED KINGDOM,"
              + "EGYPT,IRAN,IRAQ,JORDAN,SAUDI ARABIA");
  private static final List<String> SEGMENTS =
      words("AUTOMOBILE,BUILDING,FURNITURE,HOUSEHOLD,MACHINERY");

  private DimensionRows() {}

  static List<String> words(String list) {
    return List.of(list.split(",", -1));
  }

  static String pick(List<String> words, SplittableRandom random) {
    return words.get(random.nextInt(words.size()));
  }

  /** The key of a day, counted from 0. */
  static int dateKey(int day) {
    LocalDate date = FIRST_DAY.plusDays(day);
    return date.getYear() * 10_000 + date.getMonthValue() * 100 + date.getDayOfMonth();
  }

  static void date(int day, Lines out) {
    LocalDate date = FIRST_DAY.plusDays(day);
    DayOfWeek weekday = date.getDayOfWeek();
    String month = date.getMonth().getDisplayName(TextStyle.FULL, Locale.US);
    out.add(dateKey(day))
        .add(month + " " + date.getDayOfMonth() + " " + date.getYear())
        .add(weekday.getDisplayName(TextStyle.FULL, Locale.US))
        .add(month)
        .add(date.getYear())
        .add(dateKey(day) / 100)
        .add(month.substring(0, 3) + date.getYear())
        .add(weekday.getValue() % 7 + 1)
        .add(date.getDayOfMonth())
        .add(date.getDayOfYear())
        .add(date.getMonthValue())
        .add(date.getDayOfYear() / 7 + 1)
        .add(SEASONS.get(date.getMonthValue() % 12 / 3))
        .flag(weekday.equals(DayOfWeek.SATURDAY))
        .flag(date.getDayOfMonth() == date.lengthOfMonth())
        .flag(HOLIDAYS.contains(MonthDay.from(date)))
        .flag(weekday.getValue() <= 5)
        .end();
  }

  static void customer(int key, SplittableRandom random, Lines out) {
    party("Customer#", key, random, out).add(pick(SEGMENTS, random)).end();
  }

  static void supplier(int key, SplittableRandom random, Lines out) {
    party("Supplier#", key, random, out).end();
  }

  static void part(int key, SplittableRandom random, Lines out) {
    String maker = "MFGR#" + random.nextInt(1, 6);
    String category = maker + random.nextInt(1, 6);
    out.add(key)
        .add("color" + random.nextInt(92) + " color" + random.nextInt(92))
        .add(maker)
        .add(category)
        .add(category + random.nextInt(1, 41))
        .add("color" + random.nextInt(92))
        .add("STANDARD TYPE " + random.nextInt(150))
        .add(random.nextInt(1, 51))
        .add("BOX " + random.nextInt(40))
        .end();
  }

  private static Lines party(String title, int key, SplittableRandom random, Lines out) {
    int place = random.nextInt(NATIONS.size());
    String nation = NATIONS.get(place);
    return out.add(key)
        .add(title + Strings.padStart(Integer.toString(key), 9, '0'))
        .add(Long.toString(random.nextLong() >>> 1, Character.MAX_RADIX))
        .add(Strings.padEnd(nation, 9, ' ').substring(0, 9) + random.nextInt(10))
        .add(nation)
        .add(REGIONS.get(place / 5))
        .add(
            "%s-%s-%s-%s"
                .formatted(
                    10 + place,
                    random.nextInt(100, 1000),
                    random.nextInt(100, 1000),
                    random.nextInt(1000, 10_000)));
  }
}
