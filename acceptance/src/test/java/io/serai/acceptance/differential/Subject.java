package io.serai.acceptance.differential;

import io.serai.acceptance.differential.Twins.Answers;
import io.serai.acceptance.differential.Twins.Match;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * A random query, with all that is needed to make simpler ones like it.
 *
 * @param name that of its view, if it is given one
 * @param views those that it could choose to read
 */
record Subject(String name, Relation query, Throws dice, List<Relation> views) {
  private static final Pattern VIEW_NAME = Pattern.compile("\\bv\\d+\\b");

  /** The ways to ask for a subject's rows. */
  enum Check {
    VIEW,
    QUERY,
    VERIFY
  }

  static Subject make(String name, Dice dice, List<Relation> views) {
    Relation query = RandomQueries.make(dice, views);
    return new Subject(name, query, dice.shown(), views);
  }

  String sql() {
    return query.sql();
  }

  Step.View definition() {
    return new Step.View(name, sql());
  }

  static List<String> viewsIn(String sql) {
    return VIEW_NAME.matcher(sql).results().map(MatchResult::group).toList();
  }

  Answers ask(Twins twins, Check check) {
    return switch (check) {
      case VIEW -> twins.readBoth(name, Match.BY_VALUE);
      case QUERY -> twins.askBoth(sql(), Match.BY_VALUE);
      case VERIFY -> twins.verify(name);
    };
  }
}
