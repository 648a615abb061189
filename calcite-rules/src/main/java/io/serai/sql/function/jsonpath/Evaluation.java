package io.serai.sql.function.jsonpath;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.value.Jsonb;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One run of a path over one document. */
final class Evaluation {
  private static final long BASE_STEPS = 2_000_000;
  private static final long STEPS_PER_BYTE = 64;

  final Jsonb root;
  final boolean lax;

  /** What {@code @} and {@code last} stand for. */
  Jsonb current;

  int last;

  /** Whether a missing key or element gives no item, where strict mode has an error. */
  boolean forgives;

  private final Function<String, @Nullable Jsonb> variables;
  private long stepsLeft;

  Evaluation(Jsonb root, int bytes, Function<String, @Nullable Jsonb> variables, boolean lax) {
    this.root = root;
    this.current = root;
    this.variables = variables;
    this.lax = lax;
    this.forgives = lax;
    this.stepsLeft = BASE_STEPS + STEPS_PER_BYTE * bytes;
  }

  /** Whether an error is about the data, so that a condition or a silent call hides it. */
  static boolean isSuppressible(SeraiException error) {
    return error.state().code().startsWith("22");
  }

  Jsonb variable(String name) {
    Jsonb value = variables.apply(name);
    if (value == null) {
      throw SqlState.UNDEFINED_OBJECT.error("could not find jsonpath variable \"" + name + '"');
    }
    return value;
  }

  /** Counts one step, and returns true. */
  boolean count() {
    if (--stepsLeft < 0) {
      throw SqlState.PROGRAM_LIMIT_EXCEEDED
          .error("jsonpath takes too many steps")
          .hint("Use fewer .** accessors or nested filters.");
    }
    return true;
  }

  /** Sends an item or, in lax mode, the elements of an array. */
  boolean unwrap(Jsonb item, Predicate<Jsonb> sink) {
    return lax ? each(Accessors.elements(item), sink) : sink.test(item);
  }

  boolean each(Iterable<Jsonb> items, Predicate<Jsonb> sink) {
    for (Jsonb item : items) {
      if (!(count() && sink.test(item))) {
        return false;
      }
    }
    return true;
  }

  /** Raises an error of structure unless it is forgiven, and returns true. */
  boolean mismatch(SqlState state, String message) {
    if (!forgives) {
      throw state.error(message);
    }
    return true;
  }
}
