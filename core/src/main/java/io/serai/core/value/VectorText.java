package io.serai.core.value;

import io.serai.core.column.Heap;
import io.serai.core.type.Type;

/** An {@code int2vector} or an {@code oidvector}: numbers between spaces, counted from 0. */
final class VectorText extends TextFormat {
  private final TextFormat element;
  private final CompositeBuilder builder;

  VectorText(Type type, TextFormat element) {
    super(type);
    this.element = element;
    this.builder = new CompositeBuilder(type);
  }

  @Override
  long read(byte[] text, int from, int end, Heap heap) {
    builder.start();
    int at = Ascii.skipSpaces(text, from, end);
    while (at < end) {
      int first = at;
      while (at < end && !Ascii.isSpace(text[at])) {
        at++;
      }
      builder.add(element.read(text, first, at, heap));
      at = Ascii.skipSpaces(text, at, end);
    }
    return builder.finish(0, heap);
  }

  @Override
  public void print(long vector, Heap heap, Heap out) {
    for (int i = 0; i < Composites.count(vector, heap); i++) {
      if (i > 0) {
        Ascii.append(out, ' ');
      }
      element.print(Composites.get(vector, heap, i), heap, out);
    }
  }
}
