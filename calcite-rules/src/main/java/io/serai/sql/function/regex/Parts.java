package io.serai.sql.function.regex;

import java.util.ArrayList;
import java.util.List;

/** Cuts a pattern into the parts among which PostgreSQL divides a match. */
final class Parts {
  /** Dividing a match recurses at most once for each part. */
  private static final int MAX_PARTS = 1000;

  private final Machines machines;
  private final boolean anyCase;
  private int count;

  Parts(Machines machines, Options options) {
    this.machines = machines;
    this.anyCase = options.has(Options.ANY_CASE);
  }

  Part of(Node node) {
    if (!node.traits().needsDividing()) {
      return plain(node);
    }
    if (++count > MAX_PARTS) {
      throw Cursor.tooComplex();
    }
    if (node instanceof Node.Group group) {
      return new Capture(machines, group, of(group.body()));
    }
    if (node instanceof Node.Choice choice) {
      return new Branches(machines, choice, choice.branches().stream().map(this::of).toList());
    }
    if (node instanceof Node.Sequence sequence) {
      return inTurn(runs(sequence.items()), node.traits());
    }
    return node instanceof Node.Repeat repeat
        ? repeated(repeat)
        : repeated(new Node.Repeat(node, 1, 1, node.traits()));
  }

  /** Neighbours that capture nothing and agree in their preference are matched as one. */
  private List<Part> runs(List<Node> items) {
    List<Part> parts = new ArrayList<>();
    int start = 0;
    Traits run = Traits.NONE;
    for (int i = 0; i <= items.size(); i++) {
      run = i < items.size() ? run.before(items.get(i).traits()) : Traits.CAPTURING;
      if (!run.isUniform()) {
        if (start < i) {
          parts.add(plain(new Node.Sequence(items.subList(start, i))));
        }
        if (i < items.size()) {
          parts.add(of(items.get(i)));
        }
        start = i + 1;
        run = Traits.NONE;
      }
    }
    return parts;
  }

  private Part repeated(Node.Repeat repeat) {
    Node body = repeat.body();
    if (body instanceof Node.BackReference reference) {
      return new Reference(machines, repeat, reference.group().number(), anyCase);
    }
    if (repeat.min() == 0 || body.traits().refers()) {
      return new Iteration(machines, repeat, of(body));
    }
    // Only the last round captures.
    int earlier = repeat.max() == Node.Repeat.UNBOUNDED ? repeat.max() : repeat.max() - 1;
    Part rounds = plain(new Node.Repeat(body, repeat.min() - 1, earlier, repeat.traits()));
    return inTurn(List.of(rounds, of(body)), repeat.traits());
  }

  private Part inTurn(List<Part> parts, Traits traits) {
    count += parts.size() - 1;
    if (count > MAX_PARTS) {
      throw Cursor.tooComplex();
    }
    return parts.size() == 1 ? parts.get(0) : new Chain(machines, parts, traits);
  }

  private Part plain(Node node) {
    return new Part(machines, machines.nfa.add(node), node.traits(), List.of()) {
      @Override
      boolean divide(Captures captures, int from, int to) {
        return true;
      }
    };
  }

  private static List<Nfa.Fragment> fragments(List<Part> parts) {
    return parts.stream().map(part -> part.fragment).toList();
  }

  private static final class Capture extends Part {
    private final int number;
    private final Part body;

    Capture(Machines machines, Node.Group group, Part body) {
      super(machines, body.fragment, group.traits(), List.of(body), group.number());
      this.number = group.number();
      this.body = body;
    }

    @Override
    boolean divide(Captures captures, int from, int to) {
      boolean divided = body.divide(captures, from, to);
      if (divided) {
        captures.set(number, from, to);
      }
      return divided;
    }
  }

  /** The first branch that matches the whole stretch takes it. */
  private static final class Branches extends Part {
    private final Part[] branches;

    Branches(Machines machines, Node choice, List<Part> branches) {
      super(machines, machines.nfa.anyOf(fragments(branches)), choice.traits(), branches);
      this.branches = branches.toArray(Part[]::new);
    }

    @Override
    boolean divide(Captures captures, int from, int to) {
      for (Part branch : branches) {
        if (branch.ends.scan(from, to).lastMatch() == to && branch.divide(captures, from, to)) {
          return true;
        }
      }
      return false;
    }
  }

  /** Each part in turn takes as much, or as little, as lets the rest match. */
  private static final class Chain extends Part {
    private final Part[] parts;
    private final Dfa[] startsOfRest;

    Chain(Machines machines, List<Part> parts, Traits traits) {
      super(machines, machines.nfa.inTurn(fragments(parts)), traits, parts);
      this.parts = parts.toArray(Part[]::new);
      this.startsOfRest =
          parts.stream()
              .skip(1)
              .map(it -> machines.backward(new Nfa.Fragment(it.fragment.entry(), fragment.exit())))
              .toArray(Dfa[]::new);
    }

    @Override
    boolean divide(Captures captures, int from, int to) {
      return divideFrom(0, captures, from, to);
    }

    private boolean divideFrom(int index, Captures captures, int from, int to) {
      Part part = parts[index];
      if (index == parts.length - 1) {
        return part.divide(captures, from, to);
      }
      Positions cuts = captures.candidates;
      int first = cuts.size();
      cuts.pushAll(part.ends.scan(from, to));
      int count = cuts.size() - first;
      // The stretch is known to match, so an only candidate is right.
      if (count > 1) {
        strikeOut(cuts, first, startsOfRest[index].scan(to, cuts.get(first)));
      }
      boolean divided = false;
      for (int i = 0; i < count && !divided; i++) {
        int cut = cuts.get(first + (part.traits.prefersShortest() ? i : count - 1 - i));
        if (cut != Dfa.NONE && part.divide(captures, from, cut)) {
          divided = divideFrom(index + 1, captures, cut, to);
          if (!divided) {
            captures.clear(part);
          }
        }
      }
      cuts.truncate(first);
      return divided;
    }

    private static void strikeOut(Positions cuts, int first, Dfa starts) {
      int start = starts.nextMatch();
      for (int i = cuts.size() - 1; i >= first; i--) {
        while (start > cuts.get(i)) {
          start = starts.nextMatch();
        }
        if (start != cuts.get(i)) {
          cuts.set(i, Dfa.NONE);
        }
      }
    }
  }

  /** A back reference with its quantifier. */
  private static final class Reference extends Part {
    private final Node.Repeat repeat;
    private final int group;
    private final boolean anyCase;

    Reference(Machines machines, Node.Repeat repeat, int group, boolean anyCase) {
      super(machines, machines.nfa.add(repeat), repeat.traits(), List.of());
      this.repeat = repeat;
      this.group = group;
      this.anyCase = anyCase;
    }

    @Override
    boolean divide(Captures captures, int from, int to) {
      Subject text = captures.subject;
      int start = captures.start(group);
      int end = captures.end(group);
      if (start == end) {
        return start != Dfa.NONE && from == to;
      }
      int copies = 0;
      for (int at = from; at < to; copies++) {
        for (int original = start; original < end; original = text.next(original)) {
          text.spend(1);
          if (at == to || fold(text.pointAt(at)) != fold(text.pointAt(original))) {
            return false;
          }
          at = text.next(at);
        }
      }
      return copies >= repeat.min() && copies <= repeat.max();
    }

    private int fold(int point) {
      return anyCase ? Character.toLowerCase(point) : point;
    }
  }
}
