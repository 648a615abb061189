package io.serai.sql.function.regex;

import java.util.ArrayList;
import java.util.List;

/**
 * A pattern as a nondeterministic automaton, which can be walked in both directions. A back
 * reference matches whatever its group could, so a match with one must still be checked.
 */
final class Nfa {
  private static final int MAX_STATES = 100_000;
  private static final int MAX_DEPTH = 500;

  final Alphabet alphabet = new Alphabet();

  private final List<List<Arc>> leaving = new ArrayList<>();
  private final List<List<Arc>> arriving = new ArrayList<>();
  private int depth;
  private int references;

  /**
   * A move to another state.
   *
   * @param set the set of which it takes a character, or {@link #FREE}
   * @param facts those that must hold, a bit for each
   */
  record Arc(int target, int set, long facts) {
    static final int FREE = -1;
  }

  /** A piece of the automaton. No arc within it returns to its entry or leaves its exit. */
  record Fragment(int entry, int exit) {}

  int size() {
    return leaving.size();
  }

  List<Arc> arcs(int state, boolean forward) {
    return (forward ? leaving : arriving).get(state);
  }

  Fragment add(Node node) {
    Fragment fragment = new Fragment(newState(), newState());
    connect(node, fragment.entry, fragment.exit);
    return fragment;
  }

  /** Fragments one after another, so that any run of them is a fragment too. */
  Fragment inTurn(List<Fragment> fragments) {
    for (int i = 1; i < fragments.size(); i++) {
      link(fragments.get(i - 1).exit, fragments.get(i).entry);
    }
    return new Fragment(fragments.get(0).entry, fragments.get(fragments.size() - 1).exit);
  }

  Fragment anyOf(List<Fragment> fragments) {
    Fragment whole = new Fragment(newState(), newState());
    for (Fragment fragment : fragments) {
      link(whole.entry, fragment.entry);
      link(fragment.exit, whole.exit);
    }
    return whole;
  }

  private void connect(Node node, int from, int to) {
    if (++depth > MAX_DEPTH) {
      throw Cursor.tooComplex();
    }
    if (node instanceof Node.Characters characters) {
      link(from, to, alphabet.add(characters.set()), 0);
    } else if (node instanceof Node.Constraint constraint) {
      link(from, to, Arc.FREE, references > 0 ? 0 : 1L << constraint.fact());
    } else if (node instanceof Node.Sequence sequence) {
      int at = from;
      for (Node item : sequence.items()) {
        at = append(item, at);
      }
      link(at, to);
    } else if (node instanceof Node.Choice choice) {
      choice.branches().forEach(branch -> link(append(branch, from), to));
    } else if (node instanceof Node.Repeat repeat) {
      connectCopies(repeat, from, to);
    } else if (node instanceof Node.Group group) {
      connect(group.body(), from, to);
    } else {
      // The group's constraints hold where it matched, and need not where it is repeated.
      references++;
      connect(((Node.BackReference) node).group(), from, to);
      references--;
    }
    depth--;
  }

  private void connectCopies(Node.Repeat repeat, int from, int to) {
    boolean loops = repeat.max() == Node.Repeat.UNBOUNDED;
    int copies = loops ? Math.max(1, repeat.min()) : repeat.max();
    int at = from;
    for (int copy = 0; copy < copies; copy++) {
      if (copy >= repeat.min()) {
        link(at, to);
      }
      if (loops && copy == copies - 1) {
        Fragment loop = add(repeat.body());
        link(at, loop.entry);
        link(loop.exit, loop.entry);
        at = loop.exit;
      } else {
        at = append(repeat.body(), at);
      }
    }
    link(at, to);
  }

  private int append(Node node, int from) {
    int to = newState();
    connect(node, from, to);
    return to;
  }

  private int newState() {
    if (size() == MAX_STATES) {
      throw Cursor.tooComplex();
    }
    leaving.add(new ArrayList<>(2));
    arriving.add(new ArrayList<>(2));
    return size() - 1;
  }

  private void link(int from, int to) {
    link(from, to, Arc.FREE, 0);
  }

  private void link(int from, int to, int set, long facts) {
    leaving.get(from).add(new Arc(to, set, facts));
    arriving.get(to).add(new Arc(from, set, facts));
  }
}
