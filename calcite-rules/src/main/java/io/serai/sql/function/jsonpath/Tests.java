package io.serai.sql.function.jsonpath;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.value.Jsonb;
import io.serai.sql.function.jsonpath.Path.Test;
import io.serai.sql.function.jsonpath.Path.Truth;
import io.serai.sql.function.regex.Patterns;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Predicate;

/** The conditions of paths. An error in an operand makes a condition unknown. */
final class Tests {
  private static final Path ONE_ITEM = (run, sink) -> sink.test(new Jsonb.Null());

  private Tests() {}

  /** AND if false is decisive, and OR if true is. */
  static Test connect(Test left, Truth decisive, Test right) {
    return run -> {
      Truth first = left.test(run);
      Truth second = first == decisive ? first : right.test(run);
      return second == decisive.not() ? first : second;
    };
  }

  static Test exists(Path path) {
    return guarded(run -> Truth.of(hasItems(path, run)));
  }

  /** Lax mode stops at the first item; strict mode goes on, to meet any error. */
  static boolean hasItems(Path path, Evaluation run) {
    boolean[] found = {false};
    path.send(
        run,
        item -> {
          found[0] = true;
          return !run.lax;
        });
    return found[0];
  }

  static Test comparison(Path left, String symbol, Path right) {
    return forPairs(left, right, (a, b) -> compare(a, symbol, b));
  }

  static Test startsWith(Path whole, Path start) {
    // The start is not unwrapped, so only a string will do.
    Path single =
        start.then(
            (item, run, sink) -> sink.test(item instanceof Jsonb.Text ? item : new Jsonb.Null()));
    return forPairs(
        whole,
        single,
        (a, b) ->
            a instanceof Jsonb.Text text && b instanceof Jsonb.Text prefix
                ? Truth.of(text.value().startsWith(prefix.value()))
                : Truth.UNKNOWN);
  }

  static Test likeRegex(Path path, String pattern, String flags) {
    if (!flags.matches("[ismxq]*")) {
      throw SqlState.SYNTAX_ERROR.error(
          "unrecognized flag in LIKE_REGEX predicate: \"" + flags + '"');
    }
    if (flags.contains("x") && !flags.contains("q")) {
      throw SeraiException.unsupported("the XQuery flag \"x\"");
    }
    String lines =
        flags.contains("s") ? (flags.contains("m") ? "w" : "s") : flags.contains("m") ? "n" : "p";
    Predicate<String> regex =
        Patterns.test(
            pattern, (flags.contains("i") ? "i" : "") + (flags.contains("q") ? "q" : lines));
    return forPairs(
        path,
        ONE_ITEM,
        (item, unused) ->
            item instanceof Jsonb.Text text ? Truth.of(regex.test(text.value())) : Truth.UNKNOWN);
  }

  /** True if some pair is. In strict mode an unknown pair outweighs that. */
  private static Test forPairs(Path left, Path right, BiFunction<Jsonb, Jsonb, Truth> test) {
    return guarded(
        run -> {
          List<Jsonb> firsts = left.unwrapped(run);
          List<Jsonb> seconds = right.unwrapped(run);
          Truth decisive = run.lax ? Truth.TRUE : Truth.UNKNOWN;
          Truth result = Truth.FALSE;
          for (int i = 0; i < firsts.size() && result != decisive; i++) {
            for (int j = 0; j < seconds.size() && result != decisive && run.count(); j++) {
              Truth pair = test.apply(firsts.get(i), seconds.get(j));
              result = pair == Truth.FALSE ? result : pair;
            }
          }
          return result;
        });
  }

  private static Truth compare(Jsonb a, String symbol, Jsonb b) {
    if (a.getClass() != b.getClass()) {
      boolean hasNull = a instanceof Jsonb.Null || b instanceof Jsonb.Null;
      return hasNull ? Truth.of(symbol.equals("<>")) : Truth.UNKNOWN;
    }
    if (a instanceof Jsonb.Array || a instanceof Jsonb.Members) {
      return Truth.UNKNOWN;
    }
    int order = Jsonb.compare(a, b);
    return Truth.of(symbol.contains(order < 0 ? "<" : order > 0 ? ">" : "="));
  }

  private static Test guarded(Test test) {
    return run -> {
      try {
        return test.test(run);
      } catch (SeraiException error) {
        if (!Evaluation.isSuppressible(error)) {
          throw error;
        }
        return Truth.UNKNOWN;
      }
    };
  }
}
