package io.serai.sql.function.array;

import static io.serai.core.value.Composites.count;
import static io.serai.core.value.Composites.get;
import static io.serai.core.value.Composites.hasNulls;
import static io.serai.core.value.Composites.isNull;
import static io.serai.core.value.Composites.length;
import static io.serai.core.value.Composites.lowerBound;
import static io.serai.core.value.Composites.rank;
import static io.serai.core.value.Composites.upperBound;

import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.error.SqlState;
import io.serai.core.value.ArrayShape;
import io.serai.core.value.CompositeBuilder;
import io.serai.core.value.Composites;
import io.serai.sql.function.CallSite;
import io.serai.sql.function.NullFlag;
import io.serai.sql.function.Routine;
import io.serai.sql.function.Sql;

/** Elements, slices and dimensions of arrays, and fields of records. */
public final class Subscripts {
  private Subscripts() {}

  /** Makes a member the result of a call. */
  public static final class Member extends NullFlag {
    private final boolean variableWidth;

    public Member(CallSite site) {
      variableWidth = site.result().kind().isVariableWidth();
    }

    long at(long value, Heap heap, int index, Heap out) {
      if (Composites.isNull(value, heap, index)) {
        return none();
      }
      long word = get(value, heap, index);
      return some(variableWidth ? Words.copy(word, heap, out) : word);
    }
  }

  /** The buffers of a slice, with where it starts in each dimension, counted from 0. */
  public static final class Slicing extends Building {
    private final int[] starts = new int[ArrayShape.MAX_RANK];

    public Slicing(CallSite site) {
      super(site);
    }
  }

  @Sql(value = ".field(record, integer) any", nullable = true)
  public static long field(long record, Heap heap, long index, Member member, Heap out) {
    return member.at(record, heap, (int) index, out);
  }

  @Sql(".all_null(record) boolean")
  public static boolean allNull(long record, Heap heap) {
    int index = 0;
    while (index < count(record, heap) && isNull(record, heap, index)) {
      index++;
    }
    return index == count(record, heap);
  }

  @Sql(".none_null(record) boolean")
  public static boolean noneNull(long record, Heap heap) {
    return !hasNulls(record, heap);
  }

  @Sql(value = ".element(anyarray, integer) any", nullable = true)
  public static long element(long array, Heap heap, long subscript, Member member, Heap out) {
    long index = subscript - lowerBound(array, heap, 0);
    return rank(array, heap) == 1 && index >= 0 && index < count(array, heap)
        ? member.at(array, heap, (int) index, out)
        : member.none();
  }

  @Sql(value = ".element(anyarray, integer[]) any", nullable = true)
  public static long nestedElement(
      long array, Heap heap, long subscripts, Heap subscriptHeap, Member member, Heap out) {
    if (hasNulls(subscripts, subscriptHeap)
        || count(subscripts, subscriptHeap) != rank(array, heap)) {
      return member.none();
    }
    long index = 0;
    for (int i = 0; i < rank(array, heap); i++) {
      long step = get(subscripts, subscriptHeap, i) - lowerBound(array, heap, i);
      if (step < 0 || step >= length(array, heap, i)) {
        return member.none();
      }
      index = index * length(array, heap, i) + step;
    }
    return member.at(array, heap, (int) index, out);
  }

  @Sql(value = ".slice(anyarray, integer[]) anyarray", nullable = true)
  public static long slice(
      long array, Heap heap, long bounds, Heap boundHeap, Slicing slicing, Heap out) {
    if (hasNulls(bounds, boundHeap)) {
      return Routine.NULL;
    }
    int given = count(bounds, boundHeap) / 2;
    if (given > rank(array, heap)) {
      return Composites.EMPTY;
    }
    ArrayShape shape = slicing.shape();
    for (int i = 0; i < rank(array, heap); i++) {
      long lower = lowerBound(array, heap, i);
      long upper = upperBound(array, heap, i);
      if (i < given) {
        lower = Math.max(lower, get(bounds, boundHeap, 2 * i));
        upper = Math.min(upper, get(bounds, boundHeap, 2 * i + 1));
      }
      if (lower > upper) {
        return Composites.EMPTY;
      }
      slicing.starts[i] = (int) (lower - lowerBound(array, heap, i));
      shape.add((int) (upper - lower + 1), 1);
    }
    return copy(array, heap, shape, slicing, out);
  }

  @Sql(value = "trim_array(anyarray, integer) anyarray", canFail = true)
  public static long trim(long array, Heap heap, long dropped, Slicing slicing, Heap out) {
    int length = length(array, heap, 0);
    if (dropped < 0 || dropped > length) {
      throw SqlState.ARRAY_SUBSCRIPT_ERROR.error(
          "number of elements to trim must be between 0 and " + length);
    }
    ArrayShape shape = slicing.shape();
    for (int i = 0; i < rank(array, heap); i++) {
      shape.add(length(array, heap, i) - (i == 0 ? (int) dropped : 0), 1);
    }
    return copy(array, heap, shape, slicing, out);
  }

  @Sql("cardinality(anyarray) integer")
  public static long cardinality(long array, Heap heap) {
    return count(array, heap);
  }

  @Sql(value = "array_ndims(anyarray) integer", nullable = true)
  public static long dimensions(long array, Heap heap) {
    return array == Composites.EMPTY ? Routine.NULL : rank(array, heap);
  }

  @Sql(value = "array_dims(anyarray) text", nullable = true)
  public static long bounds(long array, Heap heap, Heap out) {
    int start = out.size();
    ArrayShape.printBounds(array, heap, out);
    return array == Composites.EMPTY ? Routine.NULL : Words.finish(out, start);
  }

  @Sql(value = "array_length(anyarray, integer) integer", nullable = true)
  public static long lengthOf(long array, Heap heap, long dimension) {
    return has(array, heap, dimension) ? length(array, heap, (int) dimension - 1) : Routine.NULL;
  }

  @Sql(value = "array_lower(anyarray, integer) integer", nullable = true)
  public static long lower(long array, Heap heap, long dimension, NullFlag result) {
    return has(array, heap, dimension)
        ? result.some(lowerBound(array, heap, (int) dimension - 1))
        : result.none();
  }

  @Sql(value = "array_upper(anyarray, integer) integer", nullable = true)
  public static long upper(long array, Heap heap, long dimension, NullFlag result) {
    return has(array, heap, dimension)
        ? result.some(upperBound(array, heap, (int) dimension - 1))
        : result.none();
  }

  @Sql("generate_subscripts(anyarray, integer) setof integer")
  public static long ascending(long array, Heap heap, long dimension, Building rows, Heap out) {
    return subscripts(array, heap, dimension, 0, rows, out);
  }

  @Sql("generate_subscripts(anyarray, integer, boolean) setof integer")
  public static long subscripts(
      long array, Heap heap, long dimension, long reverse, Building rows, Heap out) {
    CompositeBuilder builder = rows.start();
    int length = has(array, heap, dimension) ? length(array, heap, (int) dimension - 1) : 0;
    for (long i = 0; i < length; i++) {
      builder.add(
          lowerBound(array, heap, (int) dimension - 1) + (reverse == 0 ? i : length - 1 - i));
    }
    return builder.finish(out);
  }

  @Sql("unnest(anyarray) setof anyelement")
  public static long unnest(long array, Heap heap, Heap out) {
    return Words.copy(array, heap, out);
  }

  private static boolean has(long array, Heap heap, long dimension) {
    return dimension >= 1 && dimension <= rank(array, heap);
  }

  private static long copy(long array, Heap heap, ArrayShape shape, Slicing slicing, Heap out) {
    CompositeBuilder builder = slicing.start();
    for (int i = 0, size = shape.size(); i < size; i++) {
      int rest = i;
      int index = 0;
      int stride = 1;
      for (int dimension = shape.rank() - 1; dimension >= 0; dimension--) {
        index += stride * (slicing.starts[dimension] + rest % shape.length(dimension));
        rest /= shape.length(dimension);
        stride *= length(array, heap, dimension);
      }
      builder.addMember(array, heap, index);
    }
    return builder.finish(shape, out);
  }
}
