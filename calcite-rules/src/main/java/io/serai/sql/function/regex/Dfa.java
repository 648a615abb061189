package io.serai.sql.function.regex;

import io.serai.sql.function.regex.Nfa.Arc;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Runs a fragment of an automaton over the subject, with one table lookup for each character. The
 * table is filled as texts need it, and dropped when it grows too large.
 */
final class Dfa {
  static final int NONE = -1;

  /** A step over this many of the automaton's states counts as one more. */
  static final int STATES_PER_STEP = 8;

  private static final int STATE_BYTES = 200;
  private static final @Nullable State[] NO_STATES = {};

  private final Machines machines;
  private final Nfa nfa;
  private final Subject subject;
  private final int entry;
  private final int exit;
  private final boolean forward;
  private final boolean floats;
  private final Map<BitSet, State> states = new HashMap<>();
  private @Nullable State initial;

  private @Nullable State current;
  private int position;
  private int limit;

  /** The automaton's states that a text can have led to. */
  private static final class State {
    final BitSet members;
    final boolean accepts;
    final boolean dead;
    final int steps;

    /** The facts that could lead further from here without a character. */
    final long asks;

    @Nullable State[] bySymbol = NO_STATES;
    @Nullable State[] byFacts = NO_STATES;
    long[] factsSeen = {};

    /** A bit for each ASCII character that is known to lead back here. */
    final long[] stays = new long[2];

    State(BitSet members, boolean accepts, long asks, int reach) {
      this.members = members;
      this.accepts = accepts;
      this.dead = members.isEmpty();
      this.steps = 1 + reach / STATES_PER_STEP;
      this.asks = asks;
    }
  }

  /** Takes whether a match may begin anywhere in the scanned text, or only where the scan does. */
  Dfa(Machines machines, Nfa.Fragment fragment, boolean forward, boolean floats) {
    this.machines = machines;
    this.nfa = machines.nfa;
    this.subject = machines.subject;
    this.entry = forward ? fragment.entry() : fragment.exit();
    this.exit = forward ? fragment.exit() : fragment.entry();
    this.forward = forward;
    this.floats = floats;
  }

  /** Begins a scan, which goes on with {@link #nextMatch}. */
  Dfa scan(int from, int to) {
    if (initial == null) {
      BitSet members = new BitSet();
      members.set(entry);
      initial = stateOf(members, 0);
    }
    current = initial;
    position = from;
    limit = to;
    return this;
  }

  /** The next position at which a match is complete, or {@link #NONE}. */
  int nextMatch() {
    State state = current;
    int at = position;
    while (state != null) {
      subject.spend(state.steps);
      State settled = state.asks == 0 ? state : given(state, subject.facts(state.asks, at));
      int reached = at;
      if (at == limit || settled.dead) {
        state = null;
      } else {
        at = forward ? subject.next(at) : subject.previous(at);
        int point = subject.pointAt(forward ? reached : at);
        State next = after(settled, nfa.alphabet.symbolOf(point));
        if (next == state && settled == state && !state.accepts) {
          at = stay(state, point, at);
        }
        state = next;
      }
      if (settled.accepts) {
        current = state;
        position = at;
        return reached;
      }
    }
    current = null;
    return NONE;
  }

  int lastMatch() {
    int last = NONE;
    for (int match = nextMatch(); match != NONE; match = nextMatch()) {
      last = match;
    }
    return last;
  }

  /** Scans the whole subject, and notes each position at which a match is complete. */
  void markAll(BitSet matches) {
    matches.clear();
    scan(forward ? 0 : subject.length(), forward ? subject.length() : 0);
    for (int match = nextMatch(); match != NONE; match = nextMatch()) {
      matches.set(match);
    }
  }

  /** Whether no match can begin where a fact does not hold. */
  boolean beginsOnlyAt(Subject.Fact fact) {
    BitSet members = new BitSet();
    members.set(entry);
    close(members, ~(1L << fact.number()));
    return !members.get(exit)
        && members.stream()
            .allMatch(it -> nfa.arcs(it, forward).stream().allMatch(arc -> arc.set() == Arc.FREE));
  }

  void forget() {
    states.clear();
    initial = null;
  }

  /** Notes that a character has led a state back to itself, and passes all that follow and do. */
  private int stay(State state, int point, int from) {
    if (point >= 2 * Long.SIZE || (state.asks & ~Subject.AT_THE_ENDS) != 0) {
      return from;
    }
    state.stays[point / Long.SIZE] |= 1L << point;
    int at = subject.skip(state.stays, from, limit);
    subject.spend((long) state.steps * Math.abs(at - from));
    return at;
  }

  private State after(State state, int symbol) {
    State known = symbol < state.bySymbol.length ? state.bySymbol[symbol] : null;
    return known != null ? known : learn(state, symbol);
  }

  private State learn(State state, int symbol) {
    BitSet members = new BitSet();
    members.set(entry, floats);
    for (int member : state.members.stream().filter(it -> it != exit).toArray()) {
      for (Arc arc : nfa.arcs(member, forward)) {
        if (arc.set() != Arc.FREE && nfa.alphabet.contains(arc.set(), symbol)) {
          members.set(arc.target());
        }
      }
    }
    if (symbol >= state.bySymbol.length) {
      machines.hold(Integer.BYTES * (symbol + 1 - state.bySymbol.length));
      state.bySymbol = Arrays.copyOf(state.bySymbol, symbol + 1);
    }
    State next = stateOf(members, 0);
    state.bySymbol[symbol] = next;
    return next;
  }

  private State given(State state, long facts) {
    int slot = 0;
    while (slot < state.factsSeen.length && state.factsSeen[slot] != facts) {
      slot++;
    }
    State known = slot < state.byFacts.length ? state.byFacts[slot] : null;
    if (known != null) {
      return known;
    }
    State settled = stateOf((BitSet) state.members.clone(), facts);
    if (slot < Long.SIZE) {
      machines.hold(2 * Long.BYTES);
      state.factsSeen = Arrays.copyOf(state.factsSeen, slot + 1);
      state.byFacts = Arrays.copyOf(state.byFacts, slot + 1);
      state.factsSeen[slot] = facts;
      state.byFacts[slot] = settled;
    }
    return settled;
  }

  private State stateOf(BitSet members, long facts) {
    close(members, facts);
    State state = states.get(members);
    if (state == null) {
      machines.hold(STATE_BYTES + members.size() / Byte.SIZE);
      BitSet reachable = (BitSet) members.clone();
      long asks = close(reachable, -1);
      state = new State(members, members.get(exit), asks, reachable.cardinality());
      states.put(members, state);
    }
    return state;
  }

  /** Adds what can be reached without a character, and returns the facts that were used. */
  private long close(BitSet members, long facts) {
    Deque<Integer> pending = new ArrayDeque<>();
    members.stream().forEach(pending::push);
    long used = 0;
    while (!pending.isEmpty()) {
      int member = pending.pop();
      if (member == exit) {
        continue;
      }
      for (Arc arc : nfa.arcs(member, forward)) {
        if (arc.set() == Arc.FREE && (arc.facts() & ~facts) == 0) {
          used |= arc.facts();
          if (!members.get(arc.target())) {
            members.set(arc.target());
            pending.push(arc.target());
          }
        }
      }
    }
    return used;
  }
}
