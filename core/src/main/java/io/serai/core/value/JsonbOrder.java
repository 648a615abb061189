package io.serai.core.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import com.google.common.collect.Comparators;
import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** PostgreSQL's order of {@code jsonb}: by sort of value, then by size, then by contents. */
final class JsonbOrder {
  private static final Comparator<String> CODE_POINTS =
      Comparator.comparing(text -> text.getBytes(UTF_8), Arrays::compareUnsigned);

  static final Comparator<String> KEYS =
      Comparator.<String>comparingInt(Utf8::encodedLength).thenComparing(CODE_POINTS);

  private static final List<Class<? extends Jsonb>> SORTS =
      List.of(
          Jsonb.Null.class,
          Jsonb.Text.class,
          Jsonb.Decimal.class,
          Jsonb.Bool.class,
          Jsonb.Array.class,
          Jsonb.Members.class);
  private static final Comparator<Iterable<Jsonb>> ELEMENTS =
      Comparators.lexicographical(JsonbOrder::compare);
  private static final Comparator<Iterable<Map.Entry<String, Jsonb>>> MEMBERS =
      Comparators.lexicographical(
          Map.Entry.<String, Jsonb>comparingByKey(CODE_POINTS)
              .thenComparing(Map.Entry::getValue, JsonbOrder::compare));

  private JsonbOrder() {}

  static int compareWords(long a, Heap heapA, long b, Heap heapB) {
    if (Words.same(a, heapA, b, heapB)) {
      return 0;
    }
    Jsonb first = Jsonb.of(a, heapA);
    Jsonb second = Jsonb.of(b, heapB);
    // PostgreSQL stores a lone scalar as an array of one, so the empty array sorts below it.
    int byEmptiness = Boolean.compare(isEmptyArray(second), isEmptyArray(first));
    return byEmptiness != 0 ? byEmptiness : compare(first, second);
  }

  private static boolean isEmptyArray(Jsonb value) {
    return value instanceof Jsonb.Array array && array.elements().isEmpty();
  }

  static int compare(Jsonb a, Jsonb b) {
    if (a instanceof Jsonb.Members x && b instanceof Jsonb.Members y) {
      int bySize = x.byKey().size() - y.byKey().size();
      return bySize != 0 ? bySize : MEMBERS.compare(x.byKey().entrySet(), y.byKey().entrySet());
    }
    if (a instanceof Jsonb.Array x && b instanceof Jsonb.Array y) {
      int bySize = x.elements().size() - y.elements().size();
      return bySize != 0 ? bySize : ELEMENTS.compare(x.elements(), y.elements());
    }
    if (a instanceof Jsonb.Text x && b instanceof Jsonb.Text y) {
      return CODE_POINTS.compare(x.value(), y.value());
    }
    if (a instanceof Jsonb.Decimal x && b instanceof Jsonb.Decimal y) {
      return x.value().compareTo(y.value());
    }
    if (a instanceof Jsonb.Bool x && b instanceof Jsonb.Bool y) {
      return Boolean.compare(x.value(), y.value());
    }
    return SORTS.indexOf(a.getClass()) - SORTS.indexOf(b.getClass());
  }
}
