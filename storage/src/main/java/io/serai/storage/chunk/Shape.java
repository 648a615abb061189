package io.serai.storage.chunk;

import io.serai.core.table.Layout;
import io.serai.core.type.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The columns that a table's chunks hold. A bag is stored as a table whose key is the whole row,
 * with two more columns: {@link #copies} and {@link #age}.
 */
public final class Shape {
  private final Layout layout;
  private final List<Type> types;
  private final int[] key;
  private final int width;
  private final boolean isBag;

  public Shape(Layout layout) {
    this.layout = layout;
    this.width = layout.types().size();
    this.isBag = layout.key().isEmpty();
    List<Type> stored = new ArrayList<>(layout.types());
    if (isBag) {
      key = IntStream.range(0, stored.size()).toArray();
      stored.addAll(List.of(Type.BIGINT, Type.BIGINT));
    } else {
      key = layout.positions(layout.key());
    }
    types = List.copyOf(stored);
    if (layout.columnIds().size() != width || Arrays.stream(key).anyMatch(i -> i < 0)) {
      throw new IllegalArgumentException("the ids, types and key do not agree in " + layout);
    }
  }

  public Layout layout() {
    return layout;
  }

  /** The types of all stored columns. */
  public List<Type> types() {
    return types;
  }

  /** The number of columns in the layout. */
  public int width() {
    return width;
  }

  /** The positions of the columns that identify a row. */
  public int[] key() {
    return key;
  }

  public boolean isBag() {
    return isBag;
  }

  /** In a bag, the position of the number of copies. */
  public int copies() {
    return width();
  }

  /**
   * In a bag, a row whose number of copies changes is stored anew. This is the position of the
   * distance from its id to the id that it was first stored under.
   */
  public int age() {
    return width() + 1;
  }
}
