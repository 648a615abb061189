package io.serai.sql.function.array;

import static io.serai.core.value.Composites.EMPTY;
import static io.serai.core.value.Composites.count;
import static io.serai.core.value.Composites.get;
import static io.serai.core.value.Composites.hasNulls;
import static io.serai.core.value.Composites.isNull;
import static io.serai.core.value.Composites.lowerBound;
import static io.serai.core.value.Composites.rank;

import io.serai.core.column.Heap;
import io.serai.core.error.SqlState;
import io.serai.core.type.Type;
import io.serai.core.value.CompositeBuilder;
import io.serai.core.value.Ordering;
import io.serai.sql.function.CallSite;
import io.serai.sql.function.Comparing;
import io.serai.sql.function.Evaluator;
import io.serai.sql.function.Members;
import io.serai.sql.function.NullFlag;
import io.serai.sql.function.Routine;
import io.serai.sql.function.Sql;
import io.serai.sql.function.Zoned;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Finds elements in arrays. */
public final class ArraySearch {
  /** Up to this length of the shorter array, comparing all pairs is quicker than sorting. */
  private static final int SHORT = 32;

  private ArraySearch() {}

  /** The order of the elements of a call's first array. */
  public static final class Elements implements Comparing {
    private final Ordering order;

    public Elements(CallSite site) {
      Type first = site.operand(0).type();
      Type array = first.isArray() ? first : first.member(0);
      order = Ordering.of(array.element());
    }

    /** Whether an element of the first argument is not distinct from the second argument. */
    boolean matches(long arguments, Heap heap, int index) {
      long array = get(arguments, heap, 0);
      boolean seeksNull = isNull(arguments, heap, 1);
      return (seeksNull || isNull(array, heap, index))
          ? seeksNull == isNull(array, heap, index)
          : order.compare(get(array, heap, index), heap, get(arguments, heap, 1), heap) == 0;
    }
  }

  /** The order of a call's first operand. */
  public static final class Thresholds implements Comparing {
    private final Ordering order;

    public Thresholds(CallSite site) {
      order = Ordering.of(site.operand(0).type());
    }
  }

  /** The operator under ANY or ALL. */
  public static final class Test implements Zoned {
    private final Evaluator operator;

    public Test(CallSite site) {
      operator = new Evaluator(Members.test(site.operands(), site.zone()));
    }

    /** The decisive truth value if an element gives it, else NULL if one gives that. */
    long until(long decisive, long value, Heap valueHeap, long array, Heap heap) {
      long result = decisive ^ 1;
      for (int i = 0; i < count(array, heap); i++) {
        if (isNull(array, heap, i) || !operator.run(value, valueHeap, get(array, heap, i), heap)) {
          result = Routine.NULL;
        } else if (operator.word() == decisive) {
          return decisive;
        }
      }
      return result;
    }
  }

  @Sql(value = ".any(any, anyarray, text) boolean", nullable = true, canFail = true)
  public static long any(
      long value, Heap valueHeap, long array, Heap heap, long operator, Test test) {
    return test.until(1, value, valueHeap, array, heap);
  }

  @Sql(value = ".all(any, anyarray, text) boolean", nullable = true, canFail = true)
  public static long all(
      long value, Heap valueHeap, long array, Heap heap, long operator, Test test) {
    return test.until(0, value, valueHeap, array, heap);
  }

  @Sql(value = ".if_empty(anyarray, boolean) boolean", nullable = true)
  public static long ifEmpty(long array, long truth) {
    return array == EMPTY ? truth : Routine.NULL;
  }

  @Sql("@>(anyarray, anyarray) boolean")
  public static boolean contains(long a, Heap heapA, long b, Heap heapB, Elements elements) {
    return !hasNulls(b, heapB) && !hasElement(false, b, heapB, a, heapA, elements.order);
  }

  @Sql("<@(anyarray, anyarray) boolean")
  public static boolean isContained(long a, Heap heapA, long b, Heap heapB, Elements elements) {
    return contains(b, heapB, a, heapA, elements);
  }

  @Sql("&&(anyarray, anyarray) boolean")
  public static boolean overlaps(long a, Heap heapA, long b, Heap heapB, Elements elements) {
    return hasElement(true, a, heapA, b, heapB, elements.order);
  }

  @Sql(
      value = {
        "array_position(anycompatiblearray, anycompatible) integer",
        "array_position(anycompatiblearray, anycompatible, integer) integer"
      },
      strict = false,
      nullable = true,
      canFail = true)
  public static long position(long arguments, Heap heap, Elements elements, NullFlag result) {
    long array = searchable(arguments, heap, "searching for elements in");
    if (array == EMPTY || (isNull(arguments, heap, 1) && !hasNulls(array, heap))) {
      return result.none();
    }
    long lower = lowerBound(array, heap, 0);
    boolean hasStart = count(arguments, heap) == 3;
    if (hasStart && isNull(arguments, heap, 2)) {
      throw SqlState.NULL_VALUE_NOT_ALLOWED.error("initial position must not be null");
    }
    long first = hasStart ? Math.max(0, get(arguments, heap, 2) - lower) : 0;
    for (long i = first; i < count(array, heap); i++) {
      if (elements.matches(arguments, heap, (int) i)) {
        return result.some(lower + i);
      }
    }
    return result.none();
  }

  @Sql(
      value = "array_positions(anycompatiblearray, anycompatible) integer[]",
      strict = false,
      nullable = true,
      canFail = true)
  public static long positions(
      long arguments, Heap heap, Elements elements, Building result, Heap out) {
    long array = searchable(arguments, heap, "searching for elements in");
    CompositeBuilder builder = result.start();
    for (int i = 0; i < count(array, heap); i++) {
      if (elements.matches(arguments, heap, i)) {
        builder.add((long) lowerBound(array, heap, 0) + i);
      }
    }
    return isNull(arguments, heap, 0) ? Routine.NULL : builder.finish(out);
  }

  @Sql(
      value = "array_remove(anycompatiblearray, anycompatible) anycompatiblearray",
      strict = false,
      nullable = true,
      canFail = true)
  public static long remove(
      long arguments, Heap heap, Elements elements, Building result, Heap out) {
    long array = searchable(arguments, heap, "removing elements from");
    CompositeBuilder builder = result.start();
    for (int i = 0; i < count(array, heap); i++) {
      if (!elements.matches(arguments, heap, i)) {
        builder.addMember(array, heap, i);
      }
    }
    return isNull(arguments, heap, 0)
        ? Routine.NULL
        : builder.finish(lowerBound(array, heap, 0), out);
  }

  @Sql(
      value = "array_replace(anycompatiblearray, anycompatible, anycompatible) anycompatiblearray",
      strict = false,
      nullable = true)
  public static long replace(
      long arguments, Heap heap, Elements elements, Building result, Heap out) {
    long array = get(arguments, heap, 0);
    CompositeBuilder builder = result.start();
    for (int i = 0; i < count(array, heap); i++) {
      if (elements.matches(arguments, heap, i)) {
        builder.addMember(arguments, heap, 2);
      } else {
        builder.addMember(array, heap, i);
      }
    }
    return isNull(arguments, heap, 0)
        ? Routine.NULL
        : builder.finish(result.shape().like(array, heap), out);
  }

  @Sql(value = "width_bucket(anycompatible, anycompatiblearray) integer", canFail = true)
  public static long bucket(long value, Heap valueHeap, long array, Heap heap, Thresholds sorted) {
    if (rank(array, heap) > 1) {
      throw SqlState.ARRAY_SUBSCRIPT_ERROR.error("thresholds must be one-dimensional array");
    }
    if (hasNulls(array, heap)) {
      throw SqlState.NULL_VALUE_NOT_ALLOWED.error("thresholds array must not contain NULLs");
    }
    int low = 0;
    int high = count(array, heap);
    while (low < high) {
      int middle = (low + high) >>> 1;
      boolean below = sorted.order.compare(value, valueHeap, get(array, heap, middle), heap) < 0;
      low = below ? low : middle + 1;
      high = below ? middle : high;
    }
    return low;
  }

  private static long searchable(long arguments, Heap heap, String action) {
    long array = get(arguments, heap, 0);
    if (rank(array, heap) > 1) {
      throw SqlState.FEATURE_NOT_SUPPORTED.error(
          action + " multidimensional arrays is not supported");
    }
    return array;
  }

  /** Whether some element of {@code a}, NULL apart, is or is not in {@code b}. */
  private static boolean hasElement(
      boolean inOther, long a, Heap heapA, long b, Heap heapB, Ordering order) {
    if (Math.min(count(a, heapA), count(b, heapB)) > SHORT) {
      return hasElementOfMany(inOther, a, heapA, b, heapB, order);
    }
    for (int i = 0; i < count(a, heapA); i++) {
      if (!isNull(a, heapA, i) && isIn(get(a, heapA, i), heapA, b, heapB, order) == inOther) {
        return true;
      }
    }
    return false;
  }

  private static boolean isIn(long value, Heap valueHeap, long array, Heap heap, Ordering order) {
    for (int i = 0; i < count(array, heap); i++) {
      if (!isNull(array, heap, i)
          && order.compare(value, valueHeap, get(array, heap, i), heap) == 0) {
        return true;
      }
    }
    return false;
  }

  private static boolean hasElementOfMany(
      boolean inOther, long a, Heap heapA, long b, Heap heapB, Ordering order) {
    Long[] others = sorted(b, heapB, order);
    int at = 0;
    for (long value : sorted(a, heapA, order)) {
      while (at < others.length && order.compare(others[at], heapB, value, heapA) < 0) {
        at++;
      }
      boolean found = at < others.length && order.compare(others[at], heapB, value, heapA) == 0;
      if (found == inOther) {
        return true;
      }
    }
    return false;
  }

  private static Long[] sorted(long array, Heap heap, Ordering order) {
    Long[] words =
        IntStream.range(0, count(array, heap))
            .filter(i -> !isNull(array, heap, i))
            .mapToObj(i -> get(array, heap, i))
            .toArray(Long[]::new);
    Arrays.sort(words, (x, y) -> order.compare(x, heap, y, heap));
    return words;
  }
}
