package io.serai.core.value;

import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** A {@code jsonb} value as a tree. Its word holds the text that {@link #text} gives. */
public sealed interface Jsonb {
  /** How deeply the arrays and objects of {@code json} and {@code jsonb} may be nested. */
  int MAX_DEPTH = 500;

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

  static SeraiException tooDeep() {
    return SqlState.STATEMENT_TOO_COMPLEX.error(
        "JSON is nested more than " + MAX_DEPTH + " levels deep");
  }

  static Jsonb parse(String text) {
    return JsonReader.read(text);
  }

  /** Orders two values that lie within documents. */
  static int compare(Jsonb a, Jsonb b) {
    return JsonbOrder.compare(a, b);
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
