package io.serai.core.value;

import com.google.common.base.Splitter;
import com.google.common.base.Suppliers;
import io.serai.core.error.SqlState;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Time zones by the names that PostgreSQL gives them, in any letter case. */
public final class Zones {
  private static final Map<String, ZoneOffset> ABBREVIATIONS =
      abbreviations(
          """
          -10:00 hst
          -09:00 akst
          -08:00 akdt pst
          -07:00 mst pdt
          -06:00 cst mdt
          -05:00 cdt cot est pet
          -04:00 ast bot edt
          -03:30 nst
          -03:00 adt brt uyt
          -02:30 ndt
          -02:00 brst
          +00:00 gmt uct ut utc wet z zulu
          +01:00 bst cet met mez wat wetdst
          +02:00 cest cetdst eet ist mest mesz sast
          +03:00 eat eest idt
          +05:00 pkt
          +05:45 npt
          +07:00 ict
          +08:00 awst hkt myt pht
          +09:00 jst kst
          +09:30 acst
          +10:00 aest
          +10:30 acdt
          +11:00 aedt
          +12:00 nzst nzt
          +13:00 nzdt
          """);

  private static final Supplier<Map<String, String>> REGIONS =
      Suppliers.memoize(
          () ->
              ZoneId.getAvailableZoneIds().stream()
                  .collect(Collectors.toMap(id -> id.toLowerCase(Locale.ROOT), id -> id)));

  /** POSIX counts hours west of Greenwich, so UTC+3 is three hours behind UTC. */
  private static final Pattern POSIX =
      Pattern.compile("(?:[a-z]*|<[^>]*>)([+-]?)(\\d{1,2})(?::(\\d{1,2}))?(?::(\\d{1,2}))?");

  private static final Pattern HOURS = Pattern.compile("[+-]?\\d{1,2}(\\.\\d+)?");

  private Zones() {}

  /** A zone as {@code AT TIME ZONE} or a timestamp's text names it: an abbreviation comes first. */
  public static ZoneId named(String name) {
    return find(name)
        .orElseThrow(
            () ->
                SqlState.INVALID_PARAMETER_VALUE.error(
                    "time zone \"" + name + "\" not recognized"));
  }

  /** A zone as the setting names it: a region comes first, and a bare number counts hours east. */
  public static ZoneId setting(String name) {
    Optional<ZoneId> zone =
        HOURS.matcher(name).matches()
            ? offset(Math.round(Double.parseDouble(name) * 3600))
            : region(name.toLowerCase(Locale.ROOT)).or(() -> find(name));
    return zone.orElseThrow(
        () ->
            SqlState.INVALID_PARAMETER_VALUE.error(
                "invalid value for parameter \"TimeZone\": \"" + name + '"'));
  }

  static Optional<ZoneId> find(String name) {
    String folded = name.toLowerCase(Locale.ROOT);
    return Optional.<ZoneId>ofNullable(ABBREVIATIONS.get(folded))
        .or(() -> region(folded))
        .or(() -> posix(folded));
  }

  private static Optional<ZoneId> region(String folded) {
    return Optional.ofNullable(REGIONS.get().get(folded)).map(id -> ZoneId.of(id).normalized());
  }

  private static Optional<ZoneId> posix(String folded) {
    Matcher match = POSIX.matcher(folded);
    if (!match.matches()) {
      return Optional.empty();
    }
    long seconds = 0;
    for (int group = 2; group <= 4; group++) {
      seconds =
          seconds * 60 + (match.group(group) == null ? 0 : Long.parseLong(match.group(group)));
    }
    return offset(match.group(1).equals("-") ? seconds : -seconds);
  }

  private static Optional<ZoneId> offset(long seconds) {
    return Math.abs(seconds) > ZoneOffset.MAX.getTotalSeconds()
        ? Optional.empty()
        : Optional.of(ZoneOffset.ofTotalSeconds((int) seconds));
  }

  private static Map<String, ZoneOffset> abbreviations(String table) {
    Map<String, ZoneOffset> offsets = new HashMap<>();
    for (String line : table.lines().toList()) {
      int space = line.indexOf(' ');
      for (String name : Splitter.on(' ').split(line.substring(space + 1))) {
        offsets.put(name, ZoneOffset.of(line.substring(0, space)));
      }
    }
    return Map.copyOf(offsets);
  }
}
