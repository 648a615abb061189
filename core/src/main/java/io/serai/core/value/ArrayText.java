package io.serai.core.value;

import io.serai.core.column.Heap;
import io.serai.core.type.Type;

/** An array as {@code {{1,2},{3,NULL}}}, after its bounds if one of them does not start at 1. */
final class ArrayText extends TextFormat {
  private final TextFormat element;
  private final ArrayInput input;

  ArrayText(Type type, TextFormat element) {
    super(type);
    this.element = element;
    this.input = new ArrayInput(type, element);
  }

  @Override
  long read(byte[] text, int from, int end, Heap heap) {
    return input.read(text, from, end, heap);
  }

  @Override
  public void print(long array, Heap heap, Heap out) {
    if (array == Composites.EMPTY) {
      Ascii.append(out, "{}");
      return;
    }
    for (int i = 0; i < Composites.rank(array, heap); i++) {
      if (Composites.lowerBound(array, heap, i) != 1) {
        ArrayShape.printBounds(array, heap, out);
        Ascii.append(out, '=');
        break;
      }
    }
    print(array, heap, 0, 0, out);
  }

  /** Prints one pair of braces, and returns the index of the element after them. */
  private int print(long array, Heap heap, int dimension, int first, Heap out) {
    boolean innermost = dimension == Composites.rank(array, heap) - 1;
    int next = first;
    for (int i = 0; i < Composites.length(array, heap, dimension); i++) {
      Ascii.append(out, i == 0 ? '{' : ',');
      if (innermost) {
        printElement(array, heap, next++, out);
      } else {
        next = print(array, heap, dimension + 1, next, out);
      }
    }
    Ascii.append(out, '}');
    return next;
  }

  private void printElement(long array, Heap heap, int index, Heap out) {
    if (Composites.isNull(array, heap, index)) {
      Ascii.append(out, "NULL");
    } else {
      int start = out.size();
      element.print(Composites.get(array, heap, index), heap, out);
      MemberQuoting.ELEMENT.apply(out, start);
    }
  }
}
