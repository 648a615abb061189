package io.serai.sql.function;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.serai.core.type.Type;
import io.serai.core.value.TextFormat;
import io.serai.sql.plan.Expr;
import java.sql.SQLException;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Generated paths give PostgreSQL's items and errors. */
class JsonPathTest {
  private static final List<Type> TYPES = List.of(Type.JSONB, Type.TEXT, Type.JSONB, Type.BOOLEAN);
  private static final List<String> DOCUMENTS =
      """
      {"a": [1, 2.5, {"b": -3}, [4, "x"]], "b": {"a": "1.5", "b": null}, "c d": true}
      [{"a": 1, "b": "abc"}, {"a": 2, "b": ["Ab", 0]}, {"a": null}, []]
      [1, 2, 3]
      {"a": 7, "b": 0}
      "abc"
      2
      """
          .lines()
          .toList();
  private static final List<String> STEPS =
      Samples.split(
          ".a|.a|.a|.b|.b|.\"c d\"|.*|[*]|[*]|[0]|[last]|[1 to last, 0]|[$x - 1]|[9]|.**{1 to last}|.**{1 to 2}|.**{last}|"
              + ".type()|.size()|.abs()|.floor()|.ceiling()|.double()|?|?|?");
  private static final List<String> CONSTANTS =
      Samples.split("0|1|2|2.5|-3|\"abc\"|null|true|$x|$s");

  private final Samples samples = new Samples();

  @Test
  void itemsAndErrors() throws SQLException {
    try (Trials trials = new Trials(1_500)) {
      for (String name : List.of("query_array", "query_first", "exists", "match")) {
        trials.call(
            "jsonb_path_" + name,
            TYPES,
            () -> samples.pick(DOCUMENTS),
            () ->
                samples.pick(List.of("", "", "strict "))
                    + (name.equals("match") ? test("$", 2) : value("$", 2)),
            () -> "{\"x\": 2, \"s\": \"a\"}",
            () -> samples.pick(List.of("t", "f")));
      }
      assertThat(trials.differences()).isEmpty();
    }
  }

  @Test
  void aPathThatWouldNeverEndFails() {
    Expr deep =
        new Expr.Literal(
            TextFormat.of(Type.JSONB, ZoneOffset.UTC).parse("[".repeat(400) + "]".repeat(400)));
    for (String path : List.of("$" + ".**".repeat(150) + ".a", "(".repeat(9999) + "$")) {
      Expr call = Library.call("@?", Type.BOOLEAN, deep, Exprs.text(path));
      assertThatThrownBy(() -> Constants.evaluate(call))
          .hasMessageMatching("jsonpath (takes too many|has more).*");
    }
  }

  private String path(String root, int depth) {
    StringBuilder path = new StringBuilder(root);
    for (int left = samples.pick(List.of(0, 1, 1, 2, 2, 3)); left > 0; left--) {
      String step = samples.pick(STEPS);
      path.append(!step.equals("?") ? step : depth > 0 ? " ? (" + test("@", depth - 1) + ")" : "");
    }
    // PostgreSQL hides an error after .** if it is met at the top level, so none can follow.
    return path + samples.pick(Samples.split("|||||.**|.**.a"));
  }

  private String value(String root, int depth) {
    return switch (samples.pick(List.of("", "", "", "", "", "binary", "unary"))) {
      case "binary" ->
          path(root, depth)
              + samples.pick(Samples.split(" + | - | * | / | % "))
              + samples.pick(CONSTANTS);
      case "unary" -> "(-" + path(root, depth) + ").abs()";
      default -> path(root, depth);
    };
  }

  private String test(String root, int depth) {
    String value = value(root, depth);
    return switch (samples.pick(
        depth > 0
            ? List.of("", "", "paths", "text", "exists", "logic", "not")
            : List.of("", "text"))) {
      case "paths" -> value + " <= " + value("$", depth);
      case "text" ->
          value
              + samples.pick(
                  Samples.split(
                      " starts with $s| starts with \"A\"| like_regex \"^a.\" flag \"i\""));
      case "exists" -> "exists(" + value + ")";
      case "logic" ->
          test(root, depth - 1) + samples.pick(List.of(" && ", " || ")) + test(root, depth - 1);
      case "not" ->
          samples.pick(List.of("!(%s)", "(%s) is unknown")).formatted(test(root, depth - 1));
      default ->
          value + samples.pick(Samples.split(" == | != | < | >= | > ")) + samples.pick(CONSTANTS);
    };
  }
}
