package io.serai.core.value;

import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.error.SqlState;
import io.serai.core.type.Type;

/** The kinds that are stored as the text that is printed for them. */
final class VerbatimText extends TextFormat {
  VerbatimText(Type type) {
    super(type);
  }

  @Override
  long read(byte[] text, int from, int end, Heap heap) {
    int length = end - from;
    switch (type.kind()) {
      case JSONB -> {
        return Jsonb.parse(Texts.decode(text, from, length)).toWord(heap);
      }
      case JSON -> JsonReader.check(Texts.decode(text, from, length));
      case ENUM -> checkLabel(Texts.decode(text, from, length));
      default -> Texts.check(text, from, length);
    }
    return Words.of(text, from, length, heap);
  }

  private void checkLabel(String label) {
    if (!type.labels().contains(label)) {
      throw SqlState.INVALID_TEXT_REPRESENTATION.error(
          "invalid input value for enum " + type + ": \"" + label + '"');
    }
  }

  @Override
  public void print(long word, Heap heap, Heap out) {
    Words.append(word, heap, out);
  }
}
