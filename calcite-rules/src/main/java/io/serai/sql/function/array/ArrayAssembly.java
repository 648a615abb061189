package io.serai.sql.function.array;

import static io.serai.core.value.Composites.EMPTY;
import static io.serai.core.value.Composites.count;
import static io.serai.core.value.Composites.get;
import static io.serai.core.value.Composites.hasNulls;
import static io.serai.core.value.Composites.isNull;
import static io.serai.core.value.Composites.length;
import static io.serai.core.value.Composites.lowerBound;
import static io.serai.core.value.Composites.rank;

import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.error.SqlState;
import io.serai.core.value.ArrayShape;
import io.serai.core.value.CompositeBuilder;
import io.serai.sql.function.Routine;
import io.serai.sql.function.Sql;

/**
 * Arrays made of elements and of other arrays. The word of a NULL argument is that of an empty
 * array, which is how most of them treat it.
 */
public final class ArrayAssembly {
  private ArrayAssembly() {}

  @Sql(
      value = {
        "array_append(anycompatiblearray, anycompatible) anycompatiblearray",
        "||(anycompatiblearray, anycompatible) anycompatiblearray"
      },
      strict = false,
      canFail = true)
  public static long append(long arguments, Heap heap, Building result, Heap out) {
    long array = flat(get(arguments, heap, 0), heap);
    CompositeBuilder builder = result.start();
    builder.addMembers(array, heap, 0, count(array, heap));
    builder.addMember(arguments, heap, 1);
    return builder.finish(lowerBound(array, heap, 0), out);
  }

  @Sql(
      value = {
        "array_prepend(anycompatible, anycompatiblearray) anycompatiblearray",
        "||(anycompatible, anycompatiblearray) anycompatiblearray"
      },
      strict = false,
      canFail = true)
  public static long prepend(long arguments, Heap heap, Building result, Heap out) {
    long array = flat(get(arguments, heap, 1), heap);
    CompositeBuilder builder = result.start();
    builder.addMember(arguments, heap, 0);
    builder.addMembers(array, heap, 0, count(array, heap));
    return builder.finish(lowerBound(array, heap, 0), out);
  }

  /** An array with one dimension less than the other is one more item of it. */
  @Sql(
      value = {
        "array_cat(anycompatiblearray, anycompatiblearray) anycompatiblearray",
        "||(anycompatiblearray, anycompatiblearray) anycompatiblearray"
      },
      strict = false,
      canFail = true,
      nullable = true)
  public static long concatenate(long arguments, Heap heap, Building result, Heap out) {
    long a = get(arguments, heap, 0);
    long b = get(arguments, heap, 1);
    if (a == EMPTY || b == EMPTY) {
      return Subscripts.allNull(arguments, heap)
          ? Routine.NULL
          : Words.copy(a == EMPTY ? b : a, heap, out);
    }
    long outer = rank(a, heap) >= rank(b, heap) ? a : b;
    long added = outer == a ? b : a;
    int depth = rank(outer, heap) - rank(added, heap);
    if (depth > 1 || !endAlike(outer, 1, added, 1 - depth, heap)) {
      throw SqlState.ARRAY_SUBSCRIPT_ERROR
          .error("cannot concatenate incompatible arrays")
          .detail("Arrays with differing dimensions are not compatible for concatenation.");
    }
    CompositeBuilder builder = result.start();
    builder.addMembers(a, heap, 0, count(a, heap));
    builder.addMembers(b, heap, 0, count(b, heap));
    int length = length(outer, heap, 0) + (depth == 0 ? length(added, heap, 0) : 1);
    return builder.finish(
        result.shape().add(length, lowerBound(outer, heap, 0)).addFrom(outer, heap, 1), out);
  }

  @Sql(value = ".stack(anyarray) anyarray", canFail = true)
  public static long stack(long arrays, Heap heap, Building result, Heap out) {
    long first = get(arrays, heap, 0);
    CompositeBuilder builder = result.start();
    for (int i = 0; i < count(arrays, heap); i++) {
      long array = get(arrays, heap, i);
      if (!endAlike(first, 0, array, 0, heap)) {
        throw SqlState.ARRAY_SUBSCRIPT_ERROR.error(
            "multidimensional arrays must have array expressions with matching dimensions");
      }
      builder.addMembers(array, heap, 0, count(array, heap));
    }
    return builder.finish(result.shape().add(count(arrays, heap), 1).addFrom(first, heap, 0), out);
  }

  @Sql(
      value = {
        "array_fill(anyelement, integer[]) anyarray",
        "array_fill(anyelement, integer[], integer[]) anyarray"
      },
      strict = false,
      canFail = true)
  public static long fill(long arguments, Heap heap, Building result, Heap out) {
    boolean bounded = count(arguments, heap) == 3;
    if (isNull(arguments, heap, 1) || (bounded && isNull(arguments, heap, 2))) {
      throw SqlState.NULL_VALUE_NOT_ALLOWED.error(
          "dimension array or low bound array cannot be null");
    }
    long lengths = dimensions(arguments, heap, 1);
    long lowerBounds = bounded ? dimensions(arguments, heap, 2) : EMPTY;
    if (bounded && count(lengths, heap) != count(lowerBounds, heap)) {
      throw SqlState.ARRAY_SUBSCRIPT_ERROR
          .error("wrong number of array subscripts")
          .detail("Low bound array has different size than dimensions array.");
    }
    ArrayShape shape = result.shape();
    for (int i = 0; i < count(lengths, heap); i++) {
      shape.add((int) get(lengths, heap, i), bounded ? (int) get(lowerBounds, heap, i) : 1);
    }
    CompositeBuilder builder = result.start();
    for (int left = shape.size(); left > 0; left--) {
      builder.addMember(arguments, heap, 0);
    }
    return builder.finish(shape, out);
  }

  private static long dimensions(long arguments, Heap heap, int position) {
    long array = get(arguments, heap, position);
    if (rank(array, heap) > 1) {
      throw SqlState.ARRAY_SUBSCRIPT_ERROR
          .error("wrong number of array subscripts")
          .detail("Dimension array must be one dimensional.");
    }
    if (hasNulls(array, heap)) {
      throw SqlState.NULL_VALUE_NOT_ALLOWED.error("dimension values cannot be null");
    }
    return array;
  }

  private static long flat(long array, Heap heap) {
    if (rank(array, heap) > 1) {
      throw SqlState.DATA_EXCEPTION.error("argument must be empty or one-dimensional array");
    }
    return array;
  }

  /** Whether two arrays have the same bounds from a dimension of each inwards. */
  private static boolean endAlike(long a, int firstA, long b, int firstB, Heap heap) {
    boolean alike = rank(a, heap) - firstA == rank(b, heap) - firstB;
    for (int i = 0; alike && firstA + i < rank(a, heap); i++) {
      alike =
          length(a, heap, firstA + i) == length(b, heap, firstB + i)
              && lowerBound(a, heap, firstA + i) == lowerBound(b, heap, firstB + i);
    }
    return alike;
  }
}
