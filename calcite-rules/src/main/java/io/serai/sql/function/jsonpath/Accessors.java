package io.serai.sql.function.jsonpath;

import io.serai.core.error.SqlState;
import io.serai.core.value.Jsonb;
import io.serai.sql.function.jsonpath.Path.Step;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** The steps that go into an item, or filter it. */
final class Accessors {
  /** {@code last} as a level of {@code .**}. */
  static final int DEEPEST = Integer.MAX_VALUE;

  private Accessors() {}

  /** One subscript, or a range of them. */
  record Range(Path from, Path to) {}

  /** In lax mode, applies a step to the elements of an array in its place. */
  static Step unwrapping(Step step) {
    return (item, run, sink) -> run.unwrap(item, element -> step.send(element, run, sink));
  }

  static Step member(String key) {
    return unwrapping(
        (item, run, sink) -> {
          Jsonb value = item instanceof Jsonb.Members members ? members.byKey().get(key) : null;
          return value != null
              ? sink.test(value)
              : run.mismatch(
                  SqlState.SQL_JSON_MEMBER_NOT_FOUND,
                  "JSON item does not contain key \"" + key + '"');
        });
  }

  static Step anyMember() {
    return unwrapping(
        (item, run, sink) ->
            item instanceof Jsonb.Members
                ? run.each(children(item), sink)
                : run.mismatch(
                    SqlState.SQL_JSON_OBJECT_NOT_FOUND,
                    "jsonpath wildcard member accessor can only be applied to an object"));
  }

  static Step anyElement() {
    return (item, run, sink) ->
        isIndexable(item, run) ? run.each(elements(item), sink) : notAnArray(run);
  }

  static Step elements(List<Range> ranges) {
    return (item, run, sink) -> {
      if (!isIndexable(item, run)) {
        return notAnArray(run);
      }
      return ranges.stream().allMatch(range -> run.each(slice(elements(item), range, run), sink));
    };
  }

  static Step descendants(int firstLevel, int lastLevel) {
    return (item, run, sink) -> {
      boolean forgave = run.forgives;
      run.forgives = true;
      try {
        return descend(item, 0, firstLevel, lastLevel, run, sink);
      } finally {
        run.forgives = forgave;
      }
    };
  }

  static Step filter(Path.Test condition) {
    return unwrapping(
        (item, run, sink) -> {
          Jsonb outer = run.current;
          run.current = item;
          Path.Truth truth = condition.test(run);
          run.current = outer;
          return truth != Path.Truth.TRUE || sink.test(item);
        });
  }

  static boolean isIndexable(Jsonb item, Evaluation run) {
    return run.lax || item instanceof Jsonb.Array;
  }

  /** Any other item counts as an array of one. */
  static List<Jsonb> elements(Jsonb item) {
    return item instanceof Jsonb.Array array ? array.elements() : List.of(item);
  }

  static boolean notAnArray(Evaluation run) {
    return run.mismatch(
        SqlState.SQL_JSON_ARRAY_NOT_FOUND,
        "this jsonpath accessor can only be applied to an array");
  }

  private static boolean descend(
      Jsonb item, int level, int first, int last, Evaluation run, Predicate<Jsonb> sink) {
    boolean isLeaf = !(item instanceof Jsonb.Members || item instanceof Jsonb.Array);
    boolean wanted = level >= first || (first == DEEPEST && last == DEEPEST && isLeaf && level > 0);
    if (wanted && (level == 0 || level <= last) && !sink.test(item)) {
      return false;
    }
    for (Jsonb child : isLeaf || level == last ? List.<Jsonb>of() : children(item)) {
      if (!(run.count() && descend(child, level + 1, first, last, run, sink))) {
        return false;
      }
    }
    return true;
  }

  private static Iterable<Jsonb> children(Jsonb container) {
    return container instanceof Jsonb.Members members
        ? members.byKey().values()
        : elements(container);
  }

  private static List<Jsonb> slice(List<Jsonb> elements, Range range, Evaluation run) {
    int outer = run.last;
    run.last = elements.size() - 1;
    try {
      int from = index(range.from, run);
      int to = range.to.equals(range.from) ? from : index(range.to, run);
      if (from < 0 || from > to || to > run.last) {
        run.mismatch(
            SqlState.INVALID_SQL_JSON_SUBSCRIPT, "jsonpath array subscript is out of bounds");
      }
      int start = Math.max(from, 0);
      int end = Math.min(to, run.last) + 1;
      return start < end ? elements.subList(start, end) : List.of();
    } finally {
      run.last = outer;
    }
  }

  private static int index(Path subscript, Evaluation run) {
    List<Jsonb> items = new ArrayList<>();
    subscript.send(run, items::add);
    if (items.size() == 1 && items.get(0) instanceof Jsonb.Decimal number) {
      BigInteger index = number.value().toBigInteger();
      if (index.bitLength() < Integer.SIZE) {
        return index.intValue();
      }
    }
    throw SqlState.INVALID_SQL_JSON_SUBSCRIPT.error(
        "jsonpath array subscript is not a single integer");
  }
}
