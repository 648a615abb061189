package io.serai.sql.function.regex;

import io.serai.core.error.SeraiException;
import io.serai.sql.function.regex.Subject.Fact;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Reads PostgreSQL's advanced regular expressions. */
final class PatternParser {
  private static final int MAX_NESTING = 100;
  private static final int MAX_BOUND = 255;
  private static final int MAX_LENGTH = 100_000;
  private static final Node EMPTY = new Node.Sequence(List.of());

  private final Cursor in;
  private final Options options;
  private final CharacterSets sets;
  private final Map<Integer, Node.Group> closedGroups = new HashMap<>();
  private final List<Lookaround> lookarounds = new ArrayList<>();
  private int groups;
  private int nesting;
  private boolean inLookaround;

  /** A constraint on what follows or precedes a position. */
  record Lookaround(Node body, boolean ahead, boolean negated) {}

  /** The options include those that the pattern itself sets. */
  record Parsed(Node root, int groups, List<Lookaround> lookarounds, Options options) {}

  private PatternParser(Cursor in, Options options) {
    this.in = in;
    this.options = options;
    this.sets = new CharacterSets(in, options);
  }

  static Parsed parse(String pattern, Options given) {
    if (pattern.length() > MAX_LENGTH) {
      throw Cursor.tooComplex();
    }
    Cursor in = new Cursor(pattern);
    PatternParser parser = new PatternParser(in, prefixes(in, given));
    Node root = parser.options.has(Options.LITERAL) ? parser.literal() : parser.choice();
    if (in.peek() != Cursor.END) {
      throw unbalanced();
    }
    return new Parsed(root, parser.groups, parser.lookarounds, parser.options);
  }

  private static Options prefixes(Cursor in, Options given) {
    if (given.has(Options.LITERAL)) {
      if (given.has(Options.EXPANDED | Options.STOPS_AT_LINES | Options.ANCHORS_AT_LINES)) {
        throw Cursor.invalid("invalid argument to regex function");
      }
      return given;
    }
    if (in.accept("***=")) {
      return given.with('q');
    }
    in.accept("***:");
    int start = in.position();
    if (!in.accept("(?") || !Character.isLetter(in.peek())) {
      in.moveTo(start);
      return given;
    }
    Options options = given;
    while (Options.isLetter(in.peek())) {
      options = options.with(in.take());
    }
    if (!in.accept(")")) {
      throw Cursor.invalid("invalid embedded option");
    }
    return options;
  }

  private Node literal() {
    List<Node> characters = new ArrayList<>();
    while (in.peek() != Cursor.END) {
      characters.add(new Node.Characters(sets.single(in.take())));
    }
    return new Node.Sequence(characters);
  }

  private Node choice() {
    List<Node> branches = new ArrayList<>();
    do {
      List<Node> items = new ArrayList<>();
      while (skipComments() != Cursor.END && !in.isAt("|") && !in.isAt(")")) {
        Node constraint = constraint();
        items.add(constraint != null ? constraint : quantified(atom()));
      }
      branches.add(new Node.Sequence(items));
    } while (in.accept("|"));
    return branches.size() == 1 ? branches.get(0) : new Node.Choice(branches);
  }

  private @Nullable Node constraint() {
    for (String opening : List.of("(?=", "(?!", "(?<=", "(?<!")) {
      if (in.accept(opening)) {
        return lookaround(!opening.contains("<"), opening.endsWith("!"));
      }
    }
    boolean byLines = options.has(Options.ANCHORS_AT_LINES);
    if (in.accept("^")) {
      return holds(byLines ? Fact.LINE_START : Fact.START);
    }
    if (in.accept("$")) {
      return holds(byLines ? Fact.LINE_END : Fact.END);
    }
    for (Fact fact : Fact.values()) {
      if (fact.spellings.stream().anyMatch(in::accept)) {
        return holds(fact);
      }
    }
    return null;
  }

  private static Node holds(Fact fact) {
    return new Node.Constraint(fact.number());
  }

  private Node lookaround(boolean ahead, boolean negated) {
    boolean wasInside = inLookaround;
    inLookaround = true;
    lookarounds.add(new Lookaround(parenthesized(), ahead, negated));
    inLookaround = wasInside;
    int fact = Subject.FIRST_LOOKAROUND + lookarounds.size() - 1;
    if (fact >= Long.SIZE) {
      throw Cursor.tooComplex();
    }
    return new Node.Constraint(fact);
  }

  private Node atom() {
    if (in.accept("(?:")) {
      return parenthesized();
    }
    if (in.isAt("*") || in.isAt("+") || in.isAt("?") || acceptBound()) {
      throw Cursor.invalid("quantifier operand invalid");
    }
    int point = in.take();
    return switch (point) {
      case '(' -> inLookaround ? parenthesized() : group();
      case '[' -> new Node.Characters(sets.bracket(groups));
      case '.' -> new Node.Characters(sets.allBut(none -> false));
      case '\\' -> escape();
      default -> new Node.Characters(sets.single(point));
    };
  }

  private Node group() {
    int number = ++groups;
    Node.Group group = new Node.Group(number, parenthesized());
    closedGroups.put(number, group);
    return group;
  }

  private Node parenthesized() {
    if (++nesting > MAX_NESTING) {
      throw Cursor.tooComplex();
    }
    Node body = choice();
    if (!in.accept(")")) {
      throw unbalanced();
    }
    nesting--;
    return body;
  }

  private Node escape() {
    int number = in.backReference(groups);
    if (number > 0) {
      Node.Group group = closedGroups.get(number);
      if (group == null || inLookaround) {
        throw Cursor.invalid("invalid backreference number");
      }
      return new Node.BackReference(group);
    }
    IntPredicate set = sets.classEscape();
    return new Node.Characters(set != null ? set : sets.single(in.escapedCharacter()));
  }

  private Node quantified(Node atom) {
    skipComments();
    if (in.accept("*")) {
      return repeat(atom, 0, Node.Repeat.UNBOUNDED, preference());
    }
    if (in.accept("+")) {
      return repeat(atom, 1, Node.Repeat.UNBOUNDED, preference());
    }
    if (in.accept("?")) {
      return repeat(atom, 0, 1, preference());
    }
    return acceptBound() ? bounded(atom) : atom;
  }

  /** A brace that no digit follows is an ordinary character. */
  private boolean acceptBound() {
    int start = in.position();
    boolean opens = in.accept("{") && Cursor.isDigit(skipSpace());
    if (!opens) {
      in.moveTo(start);
    }
    return opens;
  }

  private Node bounded(Node atom) {
    int min = count();
    boolean range = in.accept(",");
    int max = !range ? min : Cursor.isDigit(skipSpace()) ? count() : Node.Repeat.UNBOUNDED;
    if (in.peek() == Cursor.END) {
      throw Cursor.invalid("braces {} not balanced");
    }
    if (min > max || !in.accept("}")) {
      throw badCount();
    }
    Traits preference = preference();
    return repeat(atom, min, max, range ? preference : Traits.NONE);
  }

  private int count() {
    int count = 0;
    while (Cursor.isDigit(skipSpace())) {
      count = 10 * count + in.take() - '0';
      if (count > MAX_BOUND) {
        throw badCount();
      }
    }
    return count;
  }

  private Traits preference() {
    return in.accept("?") ? Traits.SHORTEST : Traits.LONGEST;
  }

  private static Node repeat(Node atom, int min, int max, Traits preference) {
    return max == 0 ? EMPTY : new Node.Repeat(atom, min, max, preference.before(atom.traits()));
  }

  /** Returns the next character. */
  private int skipComments() {
    skipSpace();
    while (in.accept("(?#")) {
      in.takeUntil(")");
      in.take();
      skipSpace();
    }
    return in.peek();
  }

  private int skipSpace() {
    while (options.has(Options.EXPANDED) && (CharacterSets.isSpace(in.peek()) || in.isAt("#"))) {
      if (in.take() == '#') {
        in.takeUntil("\n");
      }
    }
    return in.peek();
  }

  private static SeraiException unbalanced() {
    return Cursor.invalid("parentheses () not balanced");
  }

  private static SeraiException badCount() {
    return Cursor.invalid("invalid repetition count(s)");
  }
}
