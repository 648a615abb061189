package io.serai.sql.function.regex;

import java.util.List;
import java.util.function.IntPredicate;

/** A regular expression as it was written. */
sealed interface Node {
  Traits traits();

  /** One character of a set. */
  record Characters(IntPredicate set) implements Node {
    @Override
    public Traits traits() {
      return Traits.NONE;
    }
  }

  /** A condition on a position, by its number among a {@link Subject}'s facts. */
  record Constraint(int fact) implements Node {
    @Override
    public Traits traits() {
      return Traits.NONE;
    }
  }

  /** Its items in turn. */
  record Sequence(List<Node> items, Traits traits) implements Node {
    Sequence(List<Node> items) {
      this(items, Traits.NONE.before(items));
    }
  }

  /** Any of several branches. */
  record Choice(List<Node> branches, Traits traits) implements Node {
    Choice(List<Node> branches) {
      this(branches, Traits.LONGEST.before(branches));
    }
  }

  /** A quantified atom. */
  record Repeat(Node body, int min, int max, Traits traits) implements Node {
    static final int UNBOUNDED = Integer.MAX_VALUE;
  }

  /** Capturing parentheses. */
  record Group(int number, Node body, Traits traits) implements Node {
    Group(int number, Node body) {
      this(number, body, body.traits().before(Traits.CAPTURING));
    }
  }

  /** The text that a group has captured. */
  record BackReference(Group group) implements Node {
    @Override
    public Traits traits() {
      return Traits.REFERRING;
    }
  }
}
