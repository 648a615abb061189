package io.serai.sql.function.regex;

import java.util.List;

/**
 * What decides how a match is divided, as "Regular Expression Matching Rules" in PostgreSQL's
 * manual has it.
 *
 * @param preference that of the first part that has one
 * @param mixed whether its parts differ in preference
 * @param captures whether it has capturing parentheses
 * @param refers whether it has a back reference
 */
record Traits(Preference preference, boolean mixed, boolean captures, boolean refers) {
  static final Traits NONE = new Traits(Preference.EITHER, false, false, false);
  static final Traits LONGEST = new Traits(Preference.LONGEST, false, false, false);
  static final Traits SHORTEST = new Traits(Preference.SHORTEST, false, false, false);
  static final Traits CAPTURING = new Traits(Preference.EITHER, false, true, false);
  static final Traits REFERRING = new Traits(Preference.EITHER, false, false, true);

  /** Which of several matches at one place wins. */
  enum Preference {
    EITHER,
    LONGEST,
    SHORTEST
  }

  Traits before(Traits next) {
    boolean open = preference == Preference.EITHER;
    boolean clash = !open && next.preference != Preference.EITHER && next.preference != preference;
    return new Traits(
        open ? next.preference : preference,
        mixed || next.mixed || clash,
        captures || next.captures,
        refers || next.refers);
  }

  Traits before(List<Node> nodes) {
    Traits all = this;
    for (Node node : nodes) {
      all = all.before(node.traits());
    }
    return all;
  }

  boolean prefersShortest() {
    return preference == Preference.SHORTEST;
  }

  /** Whether it matters how a match is divided among its parts. */
  boolean needsDividing() {
    return captures || refers;
  }

  boolean isUniform() {
    return !mixed && !needsDividing();
  }
}
