package io.serai.catalog;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import com.google.common.collect.MapMaker;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Strict access to fields: one that is missing is an error, not Jackson's zero or empty text. */
final class Json {
  static final ObjectMapper MAPPER = new ObjectMapper();

  /**
   * By the identity of a definition. Each catalog shares nearly all of them with the one before.
   */
  private static final Map<Object, RawValue> WRITTEN = new MapMaker().weakKeys().makeMap();

  private Json() {}

  /** Adds an immutable definition, which is spelled out only the first time. */
  static <T> void add(ArrayNode array, T definition, BiConsumer<T, ObjectNode> writer) {
    array.addRawValue(
        WRITTEN.computeIfAbsent(
            definition,
            first -> {
              ObjectNode node = MAPPER.createObjectNode();
              writer.accept(definition, node);
              return new RawValue(node.toString());
            }));
  }

  static String text(JsonNode node, String field) {
    return require(node, field, JsonNode::isTextual).textValue();
  }

  static @Nullable String optionalText(JsonNode node, String field) {
    return node.has(field) ? text(node, field) : null;
  }

  static long number(JsonNode node, String field) {
    return require(node, field, JsonNode::isIntegralNumber).longValue();
  }

  static boolean flag(JsonNode node, String field) {
    return node.has(field) && require(node, field, JsonNode::isBoolean).booleanValue();
  }

  static <T> List<T> list(JsonNode node, String field, Function<JsonNode, T> element) {
    return require(node, field, JsonNode::isArray).valueStream().map(element).toList();
  }

  /** Empty if the field is absent, as it is in a format from before the field. */
  static <T> List<T> optionalList(JsonNode node, String field, Function<JsonNode, T> element) {
    return node.has(field) ? list(node, field, element) : List.of();
  }

  static Map<String, String> texts(JsonNode node, String field) {
    JsonNode object = require(node, field, JsonNode::isObject);
    Map<String, String> texts = new LinkedHashMap<>();
    object.fieldNames().forEachRemaining(name -> texts.put(name, text(object, name)));
    return texts;
  }

  static <T> T constant(JsonNode node, String field, T[] all, Function<T, String> spelling) {
    String text = text(node, field);
    return Arrays.stream(all)
        .filter(constant -> spelling.apply(constant).equals(text))
        .findFirst()
        .orElseThrow(() -> invalid(field));
  }

  static String spelling(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  static void putIfPresent(ObjectNode node, String field, @Nullable String value) {
    if (value != null) {
      node.put(field, value);
    }
  }

  static IllegalArgumentException invalid(String field) {
    return new IllegalArgumentException("A field \"" + field + "\" is missing or not valid.");
  }

  private static JsonNode require(JsonNode node, String field, Predicate<JsonNode> wellFormed) {
    JsonNode value = node.path(field);
    if (!wellFormed.test(value)) {
      throw invalid(field);
    }
    return value;
  }
}
