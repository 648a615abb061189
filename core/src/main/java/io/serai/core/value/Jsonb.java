package io.serai.core.value;

import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** A {@code jsonb} value as a tree. Its word holds the text that {@link #text} gives. */
public sealed interface Jsonb {
  /** JSON's {@code null}. */
  record Null() implements Jsonb {}

  /** A string. */
  record Text(String value) implements Jsonb {}

  /** A number, with the scale that it was written with. */
  record Decimal(BigDecimal value) implements Jsonb {}

  /** {@code true} or {@code false}. */
  record Bool(boolean value) implements Jsonb {}

  /** An array. */
  record Array(List<Jsonb> elements) implements Jsonb {}

  /** An object. Its keys are in PostgreSQL's order: shorter first, then by their bytes. */
  record Members(SortedMap<String, Jsonb> byKey) implements Jsonb {
    public static Members of(Map<String, Jsonb> members) {
      SortedMap<String, Jsonb> byKey = new TreeMap<>(JsonbOrder.KEYS);
      byKey.putAll(members);
      return new Members(byKey);
    }
  }

  static Jsonb parse(String text) {
    return JsonReader.read(text);
  }

  static Jsonb of(long word, Heap heap) {
    return parse(Words.toString(word, heap));
  }

  /** The text that PostgreSQL prints. */
  default String text() {
    return new JsonbWriter(false).write(this).toString();
  }

  /** A text that is the same for exactly the values that SQL's {@code =} holds equal. */
  default String normalizedText() {
    return new JsonbWriter(true).write(this).toString();
  }

  default long toWord(Heap heap) {
    return Words.of(text(), heap);
  }
}
