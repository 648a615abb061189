package io.serai.sql.function.comparison;

import io.serai.core.column.Heap;
import io.serai.core.type.Kind;
import io.serai.core.value.Ordering;
import io.serai.sql.function.CallSite;
import io.serai.sql.function.Comparing;
import io.serai.sql.function.Over;
import io.serai.sql.function.Sql;

/** Comparisons of values whose type has an order of its own. */
@Over({Kind.CHAR, Kind.INTERVAL, Kind.JSONB, Kind.ARRAY, Kind.RECORD})
public final class OrderedComparisons {
  private OrderedComparisons() {}

  /** The order of a call's operands. */
  public static final class Order implements Comparing {
    private final Ordering ordering;

    public Order(CallSite site) {
      ordering = Ordering.of(site.operand(0).type());
    }
  }

  @Sql("=(T, T) boolean")
  public static boolean equal(long a, Heap heapA, long b, Heap heapB, Order order) {
    return order.ordering.compare(a, heapA, b, heapB) == 0;
  }

  @Sql("<>(T, T) boolean")
  public static boolean notEqual(long a, Heap heapA, long b, Heap heapB, Order order) {
    return order.ordering.compare(a, heapA, b, heapB) != 0;
  }

  @Sql({"<(T, T) boolean", "<(enum, enum) boolean"})
  public static boolean less(long a, Heap heapA, long b, Heap heapB, Order order) {
    return order.ordering.compare(a, heapA, b, heapB) < 0;
  }

  @Sql({"<=(T, T) boolean", "<=(enum, enum) boolean"})
  public static boolean atMost(long a, Heap heapA, long b, Heap heapB, Order order) {
    return order.ordering.compare(a, heapA, b, heapB) <= 0;
  }

  @Sql({">(T, T) boolean", ">(enum, enum) boolean"})
  public static boolean greater(long a, Heap heapA, long b, Heap heapB, Order order) {
    return order.ordering.compare(a, heapA, b, heapB) > 0;
  }

  @Sql({">=(T, T) boolean", ">=(enum, enum) boolean"})
  public static boolean atLeast(long a, Heap heapA, long b, Heap heapB, Order order) {
    return order.ordering.compare(a, heapA, b, heapB) >= 0;
  }
}
