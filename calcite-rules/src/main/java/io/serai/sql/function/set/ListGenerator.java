package io.serai.sql.function.set;

import io.serai.core.column.Column;
import io.serai.core.column.Heap;
import io.serai.core.value.Composites;

/** The elements of a list. */
final class ListGenerator implements Generator {
  private long list;
  private Heap heap = new Heap();
  private int index;

  @Override
  public void start(long set, Heap setHeap) {
    list = set;
    heap = setHeap;
    index = -1;
  }

  @Override
  public boolean advance() {
    return ++index < Composites.count(list, heap);
  }

  @Override
  public void appendTo(Column column) {
    if (Composites.isNull(list, heap, index)) {
      column.appendNull();
    } else {
      column.append(Composites.get(list, heap, index), heap);
    }
  }
}
