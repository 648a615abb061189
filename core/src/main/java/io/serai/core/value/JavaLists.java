package io.serai.core.value;

import io.serai.core.column.Heap;
import io.serai.core.error.SqlState;
import io.serai.core.type.Type;
import java.lang.reflect.Array;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The part of {@link JavaValues} for arrays and records, which are lists, one in the other. */
final class JavaLists {
  private JavaLists() {}

  /** Whether an object is a collection or a Java array, other than the bytes of a bytea. */
  static boolean isList(@Nullable Object object) {
    return object instanceof Collection
        || (object != null && object.getClass().isArray() && !(object instanceof byte[]));
  }

  static List<@Nullable Object> toJava(Type type, long value, Heap heap) {
    List<@Nullable Object> items = new ArrayList<>();
    for (int i = 0; i < Composites.count(value, heap); i++) {
      items.add(
          Composites.isNull(value, heap, i)
              ? null
              : JavaValues.toJava(type.member(i), Composites.get(value, heap, i), heap));
    }
    for (int dimension = Composites.rank(value, heap) - 1; dimension > 0; dimension--) {
      int length = Composites.length(value, heap, dimension);
      List<@Nullable Object> outer = new ArrayList<>();
      for (int i = 0; i < items.size(); i += length) {
        outer.add(Collections.unmodifiableList(items.subList(i, i + length)));
      }
      items = outer;
    }
    return Collections.unmodifiableList(items);
  }

  /** An array of the type that suits the first element; of text if all are null. */
  static Value fromJava(Object list) {
    List<@Nullable Object> elements = flatten(list, new ArrayShape());
    for (Object element : elements) {
      if (element != null) {
        return fromJava(list, Type.arrayOf(JavaValues.fromJava(element).type()), ZoneOffset.UTC);
      }
    }
    return fromJava(list, Type.arrayOf(Type.TEXT), ZoneOffset.UTC);
  }

  static Value fromJava(Object list, Type type, ZoneId zone) {
    ArrayShape shape = new ArrayShape();
    CompositeBuilder builder = new CompositeBuilder(type);
    for (Object element : flatten(list, shape)) {
      builder.add(JavaValues.fromJava(element, type.element(), zone));
    }
    Heap heap = new Heap();
    return Value.of(type, builder.finish(shape, heap), heap);
  }

  /** The innermost items. Each level of lists adds a dimension to the shape. */
  private static List<@Nullable Object> flatten(Object list, ArrayShape shape) {
    List<@Nullable Object> level = new ArrayList<>(List.of(list));
    while (level.stream().anyMatch(JavaLists::isList)) {
      List<@Nullable Object> inner = new ArrayList<>();
      int length = -1;
      for (Object item : level) {
        Collection<?> items = item != null && isList(item) ? itemsOf(item) : null;
        if (items == null || (length >= 0 && items.size() != length)) {
          throw SqlState.ARRAY_SUBSCRIPT_ERROR.error(
              "the lists in a multidimensional array must have matching dimensions");
        }
        length = items.size();
        inner.addAll(items);
      }
      shape.add(length, 1);
      level = inner;
    }
    return level;
  }

  private static Collection<?> itemsOf(Object list) {
    return list instanceof Collection<?> items
        ? items
        : IntStream.range(0, Array.getLength(list)).mapToObj(i -> Array.get(list, i)).toList();
  }
}
