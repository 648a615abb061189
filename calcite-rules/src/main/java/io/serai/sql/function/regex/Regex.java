package io.serai.sql.function.regex;

import io.serai.core.column.Heap;
import java.util.BitSet;

/**
 * A compiled pattern at work on one text at a time, for one thread.
 *
 * <p>As in PostgreSQL, the match is the earliest one, and the longest or shortest there as the
 * whole pattern prefers; only then is it divided among the groups. Java's regular expression
 * libraries let the order of branches and quantifiers decide instead, which gives other answers.
 * Without back references, finding a match takes time in proportion to the text.
 */
final class Regex {
  private final Machines machines = new Machines();
  private final Subject subject = machines.subject;
  private final BitSet starts = new BitSet();
  private final Captures captures;
  private final int groups;
  private final int passes;
  private final Part root;
  private final Dfa anyEnd;
  private final Dfa anyStart;
  private final boolean anchored;
  private int searchFrom;
  private boolean divided;

  Regex(String pattern, Options options) {
    PatternParser.Parsed parsed = PatternParser.parse(pattern, options);
    for (PatternParser.Lookaround lookaround : parsed.lookarounds()) {
      Nfa.Fragment body = machines.nfa.add(lookaround.body());
      subject.addLookaround(machines.floating(body, !lookaround.ahead()), lookaround.negated());
    }
    groups = parsed.groups();
    passes = 1 + parsed.lookarounds().size();
    captures = new Captures(subject, groups);
    root = new Parts(machines, parsed.options()).of(parsed.root());
    anchored = root.ends.beginsOnlyAt(Subject.Fact.START);
    anyEnd = anchored ? root.ends : machines.floating(root.fragment, true);
    anyStart = machines.floating(root.fragment, false);
  }

  int groups() {
    return groups;
  }

  /** Whether {@link #occursIn} has steps enough for any text. */
  boolean testsAnyText() {
    return !root.traits.refers()
        && passes + machines.nfa.size() / Dfa.STATES_PER_STEP <= Subject.STEPS_PER_BYTE;
  }

  boolean occursIn(long text, Heap heap) {
    if (root.traits.refers()) {
      return search(text, heap, 0).find();
    }
    subject.load(text, heap);
    return anyEnd.scan(0, subject.length()).nextMatch() != Dfa.NONE;
  }

  /** Prepares to {@link #find} the matches from a position on. */
  Regex search(long text, Heap heap, int from) {
    subject.load(text, heap);
    searchFrom = from;
    if (anchored) {
      starts.set(0);
    } else {
      anyStart.markAll(starts);
    }
    return this;
  }

  /** Moves to the next match that does not overlap the last. */
  boolean find() {
    for (int start = starts.nextSetBit(searchFrom);
        start >= 0;
        start = starts.nextSetBit(start + 1)) {
      int end = root.traits.refers() ? checkedEnd(start) : preferredEnd(start);
      if (end != Dfa.NONE) {
        captures.set(0, start, end);
        searchFrom = Math.max(end, start + 1);
        return true;
      }
    }
    return false;
  }

  /** Moves on by some matches. */
  boolean find(long count) {
    long found = 0;
    while (found < count && find()) {
      found++;
    }
    return found == count;
  }

  /** Where a group of the match begins; negative if it took no part. Group 0 is the whole. */
  int start(int group) {
    return captures(group).start(group);
  }

  int end(int group) {
    return captures(group).end(group);
  }

  private Captures captures(int group) {
    if (group > 0 && !divided) {
      divided = root.divide(captures, captures.start(0), captures.end(0));
    }
    return captures;
  }

  private int preferredEnd(int start) {
    captures.clear();
    divided = false;
    Dfa ends = root.ends.scan(start, subject.length());
    return root.traits.prefersShortest() ? ends.nextMatch() : ends.lastMatch();
  }

  private int checkedEnd(int start) {
    captures.clear();
    divided = true;
    Positions ends = captures.candidates;
    ends.pushAll(root.ends.scan(start, subject.length()));
    for (int i = 0, count = ends.size(); i < count; i++) {
      int end = ends.get(root.traits.prefersShortest() ? i : count - 1 - i);
      if (root.divide(captures, start, end)) {
        return end;
      }
    }
    return Dfa.NONE;
  }
}
