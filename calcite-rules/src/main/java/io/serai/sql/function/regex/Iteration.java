package io.serai.sql.function.regex;

import java.util.List;

/**
 * Divides a stretch into rounds of a quantified part. Each round takes as much, or as little, as
 * lets the rest match, and the last one captures. A round is empty only to reach the least count.
 */
final class Iteration extends Part {
  private final Part body;
  private final int min;
  private final int max;

  Iteration(Machines machines, Node.Repeat repeat, Part body) {
    super(machines, machines.nfa.add(repeat), repeat.traits(), List.of(body));
    this.body = body;
    this.min = repeat.min();
    this.max = repeat.max();
  }

  @Override
  boolean divide(Captures captures, int from, int to) {
    boolean needsNoRound = min == 0 && from == to;
    if (needsNoRound && body.traits.prefersShortest()) {
      return true;
    }
    Positions cuts = captures.candidates;
    int first = cuts.size();
    boolean divided = search(captures, first, from, to);
    cuts.truncate(first);
    if (!divided) {
      captures.clear(body);
    }
    return divided || needsNoRound;
  }

  /** The stack holds the start of each round so far. */
  private boolean search(Captures captures, int first, int from, int to) {
    Positions cuts = captures.candidates;
    cuts.push(from);
    int end = Dfa.NONE;
    while (cuts.size() > first) {
      int round = cuts.size() - first;
      int start = cuts.get(cuts.size() - 1);
      end = nextEnd(captures.subject, start, end, to);
      if (end == Dfa.NONE) {
        cuts.truncate(cuts.size() - 1);
        end = start;
        continue;
      }
      boolean isLast = end == to && round >= min;
      boolean mayGoOn =
          end < to
              && round < max
              && (end > start || isWithin(captures.subject, min - round, end, to));
      if ((isLast || mayGoOn) && fits(captures, start, end, isLast)) {
        if (isLast) {
          return true;
        }
        cuts.push(end);
        end = Dfa.NONE;
      }
    }
    return false;
  }

  /** Whether a stretch has no more than so many characters. */
  private static boolean isWithin(Subject subject, int characters, int from, int to) {
    int at = from;
    for (int left = characters; left > 0 && at < to; left--) {
      at = subject.next(at);
    }
    return at == to;
  }

  private boolean fits(Captures captures, int start, int end, boolean isLast) {
    if (!isLast && !body.traits.refers()) {
      return true;
    }
    captures.clear(body);
    return body.divide(captures, start, end);
  }

  /** Where a round can end, next in preference after an end that was tried, if any was. */
  private int nextEnd(Subject subject, int start, int tried, int to) {
    if (body.traits.prefersShortest()) {
      int end = body.ends.scan(start, to).nextMatch();
      while (end != Dfa.NONE && end <= tried) {
        end = body.ends.nextMatch();
      }
      return end;
    }
    return tried == start
        ? Dfa.NONE
        : body.ends.scan(start, tried == Dfa.NONE ? to : subject.previous(tried)).lastMatch();
  }
}
