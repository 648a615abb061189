package io.serai.core.value;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Checks the text of {@code json}, and reads that of {@code jsonb}. */
final class JsonReader {
  private static final int MAX_LENGTH = 256 << 20;
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(Jsonb.MAX_DEPTH)
                  .maxNameLength(Integer.MAX_VALUE)
                  .maxNumberLength(Integer.MAX_VALUE)
                  .maxStringLength(Integer.MAX_VALUE)
                  .build())
          .build();

  private interface Step<T> {
    T from(JsonParser parser) throws IOException;
  }

  private JsonReader() {}

  static void check(String text) {
    whole(text, JsonParser::skipChildren);
  }

  static Jsonb read(String text) {
    return whole(text, JsonReader::value);
  }

  /** A few exponents can make a short input print as a huge text. */
  static void checkLength(long length) {
    if (length > MAX_LENGTH) {
      throw SqlState.PROGRAM_LIMIT_EXCEEDED.error("jsonb value is longer than 256 MB");
    }
  }

  private static <T> T whole(String text, Step<T> step) {
    try (JsonParser parser = JSON.createParser(text)) {
      if (parser.nextToken() == null) {
        throw malformed("The input string ended unexpectedly.");
      }
      T result = step.from(parser);
      if (parser.nextToken() != null) {
        throw malformed("Expected end of input.");
      }
      return result;
    } catch (StreamConstraintsException e) {
      throw Jsonb.tooDeep();
    } catch (JsonProcessingException e) {
      throw malformed(e.getOriginalMessage());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Jsonb value(JsonParser parser) throws IOException {
    return switch (parser.currentToken()) {
      case START_OBJECT -> members(parser);
      case START_ARRAY -> array(parser);
      case VALUE_STRING -> new Jsonb.Text(string(parser));
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT ->
          new Jsonb.Decimal(NumericText.decimal(parser.getText()));
      case VALUE_TRUE, VALUE_FALSE -> new Jsonb.Bool(parser.getBooleanValue());
      default -> new Jsonb.Null();
    };
  }

  private static Jsonb members(JsonParser parser) throws IOException {
    Map<String, Jsonb> members = new HashMap<>();
    while (parser.nextToken() != JsonToken.END_OBJECT) {
      String key = string(parser);
      parser.nextToken();
      members.put(key, value(parser));
    }
    return Jsonb.Members.of(members);
  }

  private static Jsonb array(JsonParser parser) throws IOException {
    List<Jsonb> elements = new ArrayList<>();
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      elements.add(value(parser));
    }
    return new Jsonb.Array(elements);
  }

  private static String string(JsonParser parser) throws IOException {
    String text = parser.getText();
    if (text.indexOf(0) >= 0) {
      throw SqlState.UNTRANSLATABLE_CHARACTER
          .error("unsupported Unicode escape sequence")
          .detail("\\u0000 cannot be converted to text.");
    }
    if (text.codePoints().anyMatch(point -> Character.getType(point) == Character.SURROGATE)) {
      throw malformed("Unicode surrogates must come in pairs.");
    }
    return text;
  }

  private static SeraiException malformed(String detail) {
    return SqlState.INVALID_TEXT_REPRESENTATION
        .error("invalid input syntax for type json")
        .detail(detail);
  }
}
