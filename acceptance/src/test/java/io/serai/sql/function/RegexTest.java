package io.serai.sql.function;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Generated patterns match, capture and fail as in PostgreSQL; hostile ones end quickly. */
class RegexTest {
  private static final List<String> ATOMS =
      Samples.split("a|a|a|b|b|c|A|é|.|.|[ab]|[^a]|[a-c]|\\w|\\W|\\s|\\d|\\1|\\2|[[:upper:]]| ");
  private static final List<String> CONSTRAINTS = Samples.split("^|$|\\m|\\M|\\y|\\Y|\\A|\\Z");
  private static final List<String> QUANTIFIERS =
      Samples.split("|||||*|*|+|+|?|*?|+?|??|{2}|{1,2}|{0,2}|{0,2}?|{2,}|{2,3}?|{1,1}?|{1,1}");
  private static final List<String> OPENINGS = Samples.split("(|(|(|(|(|(?:|(?:|(?=|(?!|(?<=|(?<!");
  private static final List<String> SYNTAX =
      List.of(
          """
          a b c A 0 1 2 8 , - - [ [ ] ] [^ ( ( ) ) { } {1 {256} * + ? | . ^ $ \\ \\ \\\\ # : = ! < \
          (?i) (?x) (?n) (?q) (?z) (?# *** ***= [:alpha:] [:nope:] [.-.] [=a=] [[:<:]] \\d \\D \\b \
          \\x41 \\u00e9 \\101 \\cA \\q é"""
              .split(" ", -1));
  private static final List<String> LETTERS = Samples.split("a|a|a|b|b|ab|c|A|é|É|1| |\n");
  private static final List<String> FLAGS = Samples.split("||||i|n|p|w|x");

  private final Samples samples = new Samples();

  @Test
  void matchesAndGroups() throws SQLException {
    try (Trials trials = new Trials()) {
      trials.call("~", this::text, this::pattern);
      trials.call("regexp_match", this::text, this::pattern, () -> samples.pick(FLAGS));
      trials.call("regexp_split_to_array", this::text, this::pattern);
      trials.call(
          "regexp_replace", this::text, this::pattern, () -> "<\\&|\\1|\\2|\\3>", () -> "g");
      // Every pattern is valid, but PostgreSQL finds a few too complex.
      assertThat(trials.differences()).filteredOn(it -> !it.endsWith("not error 2201B")).isEmpty();
    }
  }

  @Test
  void syntaxAndItsErrors() throws SQLException {
    try (Trials trials = new Trials()) {
      trials.call(
          "regexp_replace",
          () -> "ab cA-]01,{1}é\n\\#",
          () -> samples.join(SYNTAX),
          () -> "<\\&>",
          () -> samples.pick(FLAGS) + "g");
      assertThat(trials.differences()).isEmpty();
    }
  }

  @Test
  void similarTo() throws SQLException {
    List<String> pieces = Samples.split("a|b|%|%|_|#\"|#\"|#%|[|]|^|.|(a)|*|\\|#d|[[:alpha:]]");
    try (Trials trials = new Trials()) {
      trials.call("similar_to_escape", () -> samples.join(pieces), () -> "#");
      trials.call("substring", this::text, () -> samples.join(pieces.subList(0, 7)), () -> "#");
      assertThat(trials.differences()).isEmpty();
    }
  }

  @Test
  void nestedRepetitionOverALongTextNeedsNoBacktracking() {
    String text = "a".repeat(1_000_000);
    assertThat(Trial.value("~", text, "(a*)*b")).isEqualTo("f");
    assertThat(Trial.value("~", text, "^(a|aa)+$")).isEqualTo("t");
    assertThat(Trial.value("~", text, "(?=.*b)a")).isEqualTo("f");
    assertThat(Trial.value("substring", text + "b", "(a|b)*")).isEqualTo("b");
    assertThat(Trial.value("regexp_replace", text, "a", "", "g")).isEmpty();
  }

  @Test
  void longRunsOfOneCharacterHideNoMatch() {
    String run = "x".repeat(40);
    String text = run + "é" + run + " ab" + run + "\n" + run;
    assertThat(Trial.value("~", text, "\\mab")).isEqualTo("t");
    assertThat(Trial.value("~", text, "x$")).isEqualTo("t");
    assertThat(Trial.value("~", text, "(^a|b$)")).isEqualTo("f");
    assertThat(Trial.value("substring", text, "(?:é|^a)(x*) ")).isEqualTo(run);
    assertThat(Trial.value("regexp_replace", text, "^x+|x+$|b", "", "g"))
        .isEqualTo("é" + run + " a" + run + "\n");
  }

  @Test
  void aTableTooLargeToKeepChangesNoAnswer() {
    String text = String.join("", samples.joined(List.of("a", "b"), 20_000));
    assertThat(Trial.value("~", text + "a" + "b".repeat(20) + "c", "a[ab]{20}c")).isEqualTo("t");
    assertThat(Trial.value("~", text + "b".repeat(21) + "c", "a[ab]{20}c")).isEqualTo("f");
  }

  @Test
  void hostilePatternsFail() {
    assertThatThrownBy(
            () -> Trial.value("~", "a".repeat(500) + "bbbb", "^(.+)(.+)(.+)(.+)\\1\\2\\3\\4$"))
        .hasMessageContaining("too many steps");
    for (String pattern : List.of("(".repeat(9999), "((a{255}){255}){255}", "(a)".repeat(9999))) {
      assertThatThrownBy(() -> Trial.value("~", "a", pattern)).hasMessageContaining("too complex");
    }
  }

  private String text() {
    return samples.join(LETTERS);
  }

  /** PostgreSQL misses some matches in which a back reference is empty, so none is. */
  private String pattern() {
    String pattern = branches(2);
    return pattern.matches(".*\\\\[12].*") ? "(\\w)([ab]+?|.)(?:" + pattern + ")" : pattern;
  }

  private String branches(int depth) {
    StringBuilder pattern = new StringBuilder();
    for (int items = samples.pick(List.of(1, 1, 2, 2, 3, 4)); items > 0; items--) {
      pattern.append(item(depth));
    }
    return samples.pick(List.of("", "", "", "|")).isEmpty()
        ? pattern.toString()
        : pattern + "|" + branches(depth - 1);
  }

  private String item(int depth) {
    String sort =
        samples.pick(
            List.of("atom", "atom", "atom", "atom", "group", "group", "group", "constraint"));
    if (sort.equals("constraint")) {
      return samples.pick(CONSTRAINTS);
    }
    if (sort.equals("atom") || depth <= 0) {
      return samples.pick(ATOMS) + samples.pick(QUANTIFIERS);
    }
    String opening = samples.pick(OPENINGS);
    String group = opening + branches(depth - 1) + ")";
    return opening.matches(".*[=!]") ? group : group + samples.pick(QUANTIFIERS);
  }
}
