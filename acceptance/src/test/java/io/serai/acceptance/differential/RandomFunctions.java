package io.serai.acceptance.differential;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import io.serai.acceptance.Scripts;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Calls of functions and operators, from the patterns in {@code patterns.sql}. */
final class RandomFunctions {
  static final String TIME_FILTER = "TIME_FILTER";

  private static final Pattern HOLE = Pattern.compile("<(\\w+)>");
  private static final Map<String, List<String>> PATTERNS =
      Scripts.read(RandomFunctions.class, "patterns.sql")
          .lines()
          .filter(line -> !line.isBlank() && !line.startsWith("--"))
          .map(line -> line.split(": ", 2))
          .collect(groupingBy(line -> line[0], mapping(line -> line[1], toList())));

  private RandomFunctions() {}

  /** One of the patterns under a heading, with its holes filled. */
  static String call(String heading, RandomExpressions operands, int depth) {
    String pattern = operands.dice().pick(Objects.requireNonNull(PATTERNS.get(heading)));
    return HOLE.matcher(pattern)
        .replaceAll(hole -> Matcher.quoteReplacement(fill(hole.group(1), operands, depth)));
  }

  /** A call of a function that returns rows. */
  static Column rows(RandomExpressions operands) {
    Family family = operands.dice().pick(List.of(Family.INTEGER, Family.TEXT));
    return new Column(call("SETOF " + family, operands, 1), family);
  }

  private static String fill(String hole, RandomExpressions operands, int depth) {
    Family family = Family.valueOf(hole.toUpperCase(Locale.ROOT));
    String operand = operands.of(family, depth);
    return hole.equals(family.name()) ? operand : family.cast(operand);
  }
}
