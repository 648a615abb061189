package io.serai.sql.function;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.core.value.TextFormat;
import io.serai.core.value.Value;
import io.serai.sql.plan.Expr;
import java.sql.SQLException;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Generated templates write and read dates and numbers as in PostgreSQL. */
class FormattingTest {
  private static final String FOR_INTERVALS =
      "HH|HH12|HH24|hh24|MI|SS|MS|US|FF1|FF3|ff5|SSSS|SSSSS|AM|p.m.|Y,YYY|YYYY|YYY|YY|Y|MM|DDD|DD|W|WW|CC|Q|RM|rm";
  private static final String FOR_DATES =
      "|IYYY|IYY|IY|I|BC|a.d.|MONTH|Month|month|MON|Mon|DAY|Day|DY|dy|IDDD|D|ID|IW|J|TZH|TZM|OF";
  private static final List<String> PREFIXES = Samples.split("|||||FM|TM");
  private static final List<String> SUFFIXES = Samples.split("||||||||TH|th|SP");
  private static final List<String> BETWEEN =
      Samples.split("|| | |-|-|:|/|, |\"at\"|é|\\\"|\"\\\"\"");
  private static final List<String> NUMBERS =
      Samples.split(
          "0|1|-1|7|12|-12|111|485|1234|-12345|3999|0.1|-0.1|0.004|-0.004|0.5|12.45|-148.5|99.995|1234567.891");

  private final Samples samples = new Samples();

  @Test
  void writingTimestampsAndIntervals() throws SQLException {
    try (Trials trials = new Trials(2_000)) {
      for (Type type : List.of(Type.TIMESTAMP, Type.TIMESTAMPTZ, Type.INTERVAL)) {
        List<String> values =
            samples.of(type.kind(), 300).stream()
                .filter(it -> !it.matches("-?21474.*|4714.*"))
                .toList();
        String keywords = FOR_INTERVALS + (type.equals(Type.INTERVAL) ? "" : FOR_DATES);
        trials.in("America/St_Johns");
        trials.call(
            "to_char",
            List.of(type, Type.TEXT),
            () -> samples.pick(values),
            () -> dateTemplate(keywords));
      }
      assertThat(trials.differences()).isEmpty();
    }
  }

  @Test
  void namingZones() throws SQLException {
    try (Trials trials = new Trials(8)) {
      for (String zone :
          Samples.split(
              "UTC|America/New_York|Europe/London|Europe/Berlin|Asia/Kolkata|Asia/Riyadh|Asia/Shanghai|"
                  + "America/Sao_Paulo|Australia/Sydney|Asia/Kathmandu|Pacific/Apia")) {
        trials
            .in(zone)
            .call(
                "to_char",
                List.of(Type.TIMESTAMPTZ, Type.TEXT),
                () -> samples.pick(List.of("2018-01-15", "2018-07-15")),
                () -> "TZ tz");
      }
      assertThat(trials.differences()).isEmpty();
    }
  }

  @Test
  void readingDates() throws SQLException {
    List<String> values =
        samples.of(Kind.TIMESTAMP, 300).stream()
            .filter(it -> it.matches("[012]\\d{3}-.*"))
            .toList();
    try (Trials trials = new Trials(3_000).in("America/New_York")) {
      for (String name : List.of("to_date", "to_timestamp")) {
        String[] template = {""};
        trials.call(
            name,
            () -> {
              template[0] =
                  samples.pick(List.of("", "", "FX")) + dateTemplate(FOR_INTERVALS + FOR_DATES);
              return damaged(written(Type.TIMESTAMP, samples.pick(values), template[0]));
            },
            () -> template[0]);
      }
      assertThat(trials.differences()).isEmpty();
    }
  }

  @Test
  void writingNumbers() throws SQLException {
    try (Trials trials = new Trials(2_000)) {
      for (Type type : List.of(Type.NUMERIC, Type.BIGINT, Type.DOUBLE, Type.REAL)) {
        List<String> values =
            NUMBERS.stream().filter(it -> !type.equals(Type.BIGINT) || !it.contains(".")).toList();
        trials.call(
            "to_char", List.of(type, Type.TEXT), () -> samples.pick(values), this::numberTemplate);
      }
      assertThat(trials.differences()).isEmpty();
    }
  }

  @Test
  void readingNumbers() throws SQLException {
    try (Trials trials = new Trials(3_000)) {
      String[] template = {""};
      trials.call(
          "to_number",
          () -> {
            template[0] = numberTemplate();
            return damaged(written(Type.NUMERIC, samples.pick(NUMBERS), template[0]));
          },
          () -> template[0]);
      assertThat(trials.differences()).isEmpty();
    }
  }

  private String dateTemplate(String keywords) {
    List<String> choices = Samples.split(keywords);
    return Stream.generate(
            () ->
                samples.pick(PREFIXES)
                    + samples.pick(choices)
                    + samples.pick(SUFFIXES)
                    + samples.pick(BETWEEN))
        .limit(samples.pick(List.of(1, 2, 3, 3, 4, 5)))
        .collect(Collectors.joining());
  }

  private String numberTemplate() {
    return Stream.of(
            "||FM|FM|fm",
            "||||||S|MI|SG|PL|L|$|\"a\"",
            "|9|0|99|999|0999|990|9,999|9G999G990|9 99|9999999|999,999,999",
            "||.|.9|.99|D00|.90|.099|.9999999|V9|V99",
            "||||||||S|MI|PR|PL|SG|TH|th|%|L|EEEE")
        .map(choices -> samples.pick(Samples.split(choices)))
        .collect(Collectors.joining())
        .replaceFirst("^(FM)?99$", "$1RN");
  }

  /** What Serai writes, or any number if the template is refused. */
  private static String written(Type type, String value, String template) {
    Expr literal = new Expr.Literal(TextFormat.of(type, ZoneOffset.UTC).parse(value));
    Value text =
        Constants.valueOf(Library.call("to_char", Type.TEXT, literal, Exprs.text(template)));
    return text == null ? "1" : text.toString();
  }

  private String damaged(String text) {
    int at = samples.pick(IntStream.rangeClosed(0, text.length()).boxed().toList());
    return switch (samples.pick(List.of("", "", "", "cut", "drop", "add", "add"))) {
      case "" -> text;
      case "cut" -> text.substring(0, at);
      case "drop" -> text.substring(0, at) + text.substring(Math.min(text.length(), at + 1));
      default -> text.substring(0, at) + samples.pick(List.of(" ", "-", "1")) + text.substring(at);
    };
  }
}
