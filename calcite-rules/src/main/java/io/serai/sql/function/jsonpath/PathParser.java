package io.serai.sql.function.jsonpath;

import io.serai.core.column.Heap;
import io.serai.core.error.SqlState;
import io.serai.core.type.Type;
import io.serai.core.value.Jsonb;
import io.serai.core.value.Numerics;
import io.serai.core.value.TextFormat;
import io.serai.sql.function.jsonpath.Path.Step;
import io.serai.sql.function.jsonpath.Path.Test;
import io.serai.sql.function.jsonpath.Path.Truth;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads the SQL/JSON path language. */
final class PathParser {
  /** Reading and running a path recurse at most a few times for each operand and step. */
  private static final int MAX_PARTS = 200;

  private final PathTokens in;
  private int parts;
  private int filters;
  private int subscripts;

  /** A path with its mode. */
  record Parsed(Path path, boolean lax) {}

  private PathParser(String text) {
    in = new PathTokens(text);
  }

  static Parsed parse(String text) {
    PathParser parser = new PathParser(text);
    boolean lax = !parser.in.acceptAny("lax", "strict").equals("strict");
    Path path = parser.disjunction();
    if (!parser.in.peek().isEmpty()) {
      throw parser.in.syntaxError();
    }
    return new Parsed(path, lax);
  }

  private Path disjunction() {
    Path left = conjunction();
    while (in.accept("||")) {
      left = Tests.connect(test(left), Truth.TRUE, test(conjunction()));
    }
    return left;
  }

  private Path conjunction() {
    Path left = predicate();
    while (in.accept("&&")) {
      left = Tests.connect(test(left), Truth.FALSE, test(predicate()));
    }
    return left;
  }

  private Path predicate() {
    if (in.accept("!")) {
      Test negated = test(operand());
      return (Test) run -> negated.test(run).not();
    }
    Path left = sum();
    String symbol = in.acceptAny("==", "!=", "<>", "<", "<=", ">", ">=");
    if (!symbol.isEmpty()) {
      return Tests.comparison(value(left), symbol.replace("!=", "<>"), value(sum()));
    }
    if (in.accept("starts")) {
      in.expect("with");
      return Tests.startsWith(
          value(left), in.isAtVariable() ? variable() : constant(new Jsonb.Text(in.string())));
    }
    if (in.accept("like_regex")) {
      return Tests.likeRegex(value(left), in.string(), in.accept("flag") ? in.string() : "");
    }
    return left;
  }

  private Path sum() {
    Path left = product();
    for (String symbol = in.acceptAny("+", "-");
        !symbol.isEmpty();
        symbol = in.acceptAny("+", "-")) {
      left = Calculations.binary(value(left), symbol, value(product()));
    }
    return left;
  }

  private Path product() {
    Path left = signed();
    for (String symbol = in.acceptAny("*", "/", "%");
        !symbol.isEmpty();
        symbol = in.acceptAny("*", "/", "%")) {
      left = Calculations.binary(value(left), symbol, value(signed()));
    }
    return left;
  }

  private Path signed() {
    count();
    String sign = in.acceptAny("+", "-");
    if (!sign.isEmpty()) {
      return Calculations.unary(sign, value(signed()));
    }
    Path path = operand();
    if (in.accept("is")) {
      in.expect("unknown");
      Test tested = test(path);
      return (Test) run -> Truth.of(tested.test(run) == Truth.UNKNOWN);
    }
    for (Step step = step(); step != null; step = step()) {
      count();
      path = path.then(step);
    }
    return path;
  }

  private Path operand() {
    if (in.isAtNumber()) {
      Heap heap = new Heap();
      long number = TextFormat.of(Type.NUMERIC, ZoneOffset.UTC).parse(in.take(), heap);
      return constant(new Jsonb.Decimal(Numerics.toBigDecimal(number, heap)));
    }
    if (in.isAtString() || in.isAtVariable()) {
      return in.isAtString() ? constant(new Jsonb.Text(in.string())) : variable();
    }
    if (in.peek().matches("true|false|null")) {
      return constant(Jsonb.parse(in.take()));
    }
    return switch (in.acceptAny("$", "@", "last", "exists", "(")) {
      case "$" -> (run, sink) -> sink.test(run.root);
      case "@" ->
          within(
              filters,
              "@ is not allowed in root expressions",
              (run, sink) -> sink.test(run.current));
      case "last" ->
          within(
              subscripts,
              "LAST is allowed only in array subscripts",
              (run, sink) -> sink.test(new Jsonb.Decimal(BigDecimal.valueOf(run.last))));
      case "exists" -> {
        in.expect("(");
        yield Tests.exists(value(closed()));
      }
      case "(" -> closed();
      default -> throw in.syntaxError();
    };
  }

  private Path closed() {
    count();
    Path inner = disjunction();
    in.expect(")");
    return inner;
  }

  private @Nullable Step step() {
    return switch (in.acceptAny(".", "[", "?")) {
      case "." -> afterDot();
      case "[" -> subscripts();
      case "?" -> {
        in.expect("(");
        filters++;
        Test condition = test(closed());
        filters--;
        yield Accessors.filter(condition);
      }
      default -> null;
    };
  }

  private Step afterDot() {
    if (in.accept("*")) {
      return Accessors.anyMember();
    }
    if (in.accept("**")) {
      if (!in.accept("{")) {
        return Accessors.descendants(0, Accessors.DEEPEST);
      }
      int first = level();
      int last = in.accept("to") ? level() : first;
      in.expect("}");
      return Accessors.descendants(first, last);
    }
    if (!in.isAtWord()) {
      return Accessors.member(in.string());
    }
    String word = in.take();
    if (!in.accept("(")) {
      return Accessors.member(word);
    }
    Step method = Calculations.method(word.toLowerCase(Locale.ROOT));
    if (method == null || !in.accept(")")) {
      throw in.syntaxError();
    }
    return method;
  }

  private int level() {
    if (!in.peek().matches("(?i)last|\\d{1,9}")) {
      throw in.syntaxError();
    }
    return in.accept("last") ? Accessors.DEEPEST : Integer.parseInt(in.take());
  }

  private Step subscripts() {
    if (in.accept("*")) {
      in.expect("]");
      return Accessors.anyElement();
    }
    subscripts++;
    List<Accessors.Range> ranges = new ArrayList<>();
    do {
      Path from = value(sum());
      ranges.add(new Accessors.Range(from, in.accept("to") ? value(sum()) : from));
    } while (in.accept(","));
    subscripts--;
    in.expect("]");
    return Accessors.elements(ranges);
  }

  private Path variable() {
    String name = PathTokens.unquoted(in.take().substring(1));
    return (run, sink) -> sink.test(run.variable(name));
  }

  private static Path constant(Jsonb value) {
    return (run, sink) -> sink.test(value);
  }

  private static Path within(int depth, String message, Path path) {
    if (depth == 0) {
      throw SqlState.SYNTAX_ERROR.error(message);
    }
    return path;
  }

  private Test test(Path path) {
    if (!(path instanceof Test test)) {
      throw in.syntaxError();
    }
    return test;
  }

  private Path value(Path path) {
    if (path instanceof Test) {
      throw in.syntaxError();
    }
    return path;
  }

  private void count() {
    if (++parts > MAX_PARTS) {
      throw SqlState.STATEMENT_TOO_COMPLEX.error(
          "jsonpath has more than " + MAX_PARTS + " operands and steps");
    }
  }
}
