package io.serai.core.value;

import io.serai.core.column.Heap;
import io.serai.core.type.Type;

/** Reads any unambiguous start of true, yes, on, 1 and their opposites; prints t or f. */
final class BooleanText extends TextFormat {
  private static final String[] TRUE = {"true", "yes", "on", "1"};
  private static final String[] FALSE = {"false", "no", "off", "0"};

  BooleanText(Type type) {
    super(type);
  }

  @Override
  long read(byte[] text, int from, int end, Heap heap) {
    int start = Ascii.skipSpaces(text, from, end);
    int stop = Ascii.trimEnd(text, start, end);
    boolean isTrue = abbreviatesAny(text, start, stop, TRUE);
    if (isTrue == abbreviatesAny(text, start, stop, FALSE)) {
      throw invalid(text, from, end);
    }
    return isTrue ? 1 : 0;
  }

  @Override
  public void print(long word, Heap heap, Heap out) {
    Ascii.append(out, word == 0 ? 'f' : 't');
  }

  private static boolean abbreviatesAny(byte[] text, int from, int end, String[] words) {
    for (String word : words) {
      if (Ascii.abbreviates(text, from, end, word)) {
        return true;
      }
    }
    return false;
  }
}
