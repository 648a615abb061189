package io.serai.modeling.search;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import io.serai.core.column.Column;
import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.core.value.Composites;
import io.serai.core.value.TextFormat;
import java.io.IOException;
import java.time.ZoneOffset;

/** The text that is searched in a value: of JSON and of arrays, each part by itself. */
final class Prose {
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(Integer.MAX_VALUE)
                  .maxNameLength(Integer.MAX_VALUE)
                  .maxNumberLength(Integer.MAX_VALUE)
                  .maxStringLength(Integer.MAX_VALUE)
                  .build())
          .build();

  private final Type scalar;
  private final boolean isArray;
  private final TextFormat format;

  Prose(Type type) {
    this.scalar = scalarOf(type);
    this.isArray = type.isArray();
    this.format = TextFormat.of(scalar, ZoneOffset.UTC);
  }

  static boolean isIn(Type type) {
    Type scalar = scalarOf(type);
    return scalar.kind().isText() || scalar.kind() == Kind.ENUM || isJson(scalar);
  }

  /** For a row that is not NULL. */
  String of(Column column, int row) {
    long value = column.word(row);
    Heap heap = column.heap();
    if (!isArray) {
      return ofScalar(value, heap);
    }
    StringBuilder parts = new StringBuilder();
    for (int i = 0; i < Composites.count(value, heap); i++) {
      if (!Composites.isNull(value, heap, i)) {
        parts.append(ofScalar(Composites.get(value, heap, i), heap)).append(WordScanner.BREAK);
      }
    }
    return parts.toString();
  }

  private String ofScalar(long value, Heap heap) {
    if (!isJson(scalar)) {
      return Words.toString(value, heap);
    }
    StringBuilder parts = new StringBuilder();
    try (JsonParser parser = JSON.createParser(format.toString(value, heap))) {
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        if (token.isScalarValue() || token == JsonToken.FIELD_NAME) {
          parts.append(parser.getText()).append(WordScanner.BREAK);
        }
      }
    } catch (IOException e) {
      throw new IllegalStateException("stored JSON is valid", e);
    }
    return parts.toString();
  }

  private static Type scalarOf(Type type) {
    return type.isArray() ? type.element() : type;
  }

  private static boolean isJson(Type type) {
    return type.kind() == Kind.JSON || type.kind() == Kind.JSONB;
  }
}
