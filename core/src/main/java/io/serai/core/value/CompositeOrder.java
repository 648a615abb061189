package io.serai.core.value;

import io.serai.core.column.Heap;
import io.serai.core.type.Type;

/** Orders arrays and records member by member, with NULL last, and then by their shapes. */
final class CompositeOrder implements Ordering {
  private final boolean isArray;
  private final Ordering[] members;

  CompositeOrder(Type type) {
    isArray = type.isArray();
    members = type.members().stream().map(Ordering::of).toArray(Ordering[]::new);
  }

  @Override
  public int compare(long a, Heap heapA, long b, Heap heapB) {
    int countA = Composites.count(a, heapA);
    int countB = Composites.count(b, heapB);
    for (int i = 0; i < Math.min(countA, countB); i++) {
      boolean nullA = Composites.isNull(a, heapA, i);
      boolean nullB = Composites.isNull(b, heapB, i);
      int order =
          nullA || nullB
              ? Boolean.compare(nullA, nullB)
              : members[isArray ? 0 : i].compare(
                  Composites.get(a, heapA, i), heapA, Composites.get(b, heapB, i), heapB);
      if (order != 0) {
        return order;
      }
    }
    return countA == countB ? compareShapes(a, heapA, b, heapB) : countA - countB;
  }

  private static int compareShapes(long a, Heap heapA, long b, Heap heapB) {
    int rank = Composites.rank(a, heapA);
    int order = rank - Composites.rank(b, heapB);
    for (int i = 0; order == 0 && i < rank; i++) {
      order = Composites.length(a, heapA, i) - Composites.length(b, heapB, i);
    }
    for (int i = 0; order == 0 && i < rank; i++) {
      order =
          Integer.compare(Composites.lowerBound(a, heapA, i), Composites.lowerBound(b, heapB, i));
    }
    return order;
  }
}
