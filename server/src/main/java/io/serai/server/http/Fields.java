package io.serai.server.http;

import com.fasterxml.jackson.databind.JsonNode;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** The JSON object that a request carries. A field that is null counts as left out. */
record Fields(JsonNode object) {
  static Fields read(byte[] body, List<String> known) {
    String hint = "Send a JSON object. Its fields are " + String.join(", ", known) + ".";
    JsonNode object;
    try {
      object = Json.MAPPER.readTree(body);
    } catch (IOException | NumberFormatException malformed) {
      // The parser's own message quotes the body, which may hold a password.
      throw invalid("the body is not valid JSON").hint(hint).causedBy(malformed);
    }
    if (!object.isObject()) {
      throw invalid("the body is not a JSON object").hint(hint);
    }
    for (Map.Entry<String, JsonNode> field : object.properties()) {
      if (!known.contains(field.getKey())) {
        throw invalid("unknown field \"" + field.getKey() + "\"").hint(hint);
      }
    }
    return new Fields(object);
  }

  String text(String name) {
    if (!object.path(name).isTextual()) {
      throw invalid("the field \"" + name + "\" must be a string");
    }
    return object.path(name).textValue();
  }

  int count(String name, int usual, int most) {
    if (!object.hasNonNull(name)) {
      return usual;
    }
    JsonNode value = object.path(name);
    if (!value.isInt() || value.intValue() < 1 || value.intValue() > most) {
      throw invalid("the field \"%s\" must be a whole number from 1 to %s".formatted(name, most));
    }
    return value.intValue();
  }

  boolean flag(String name) {
    if (object.hasNonNull(name) && !object.path(name).isBoolean()) {
      throw invalid("the field \"" + name + "\" must be true or false");
    }
    return object.path(name).booleanValue();
  }

  List<JsonNode> list(String name) {
    if (object.hasNonNull(name) && !object.path(name).isArray()) {
      throw invalid("the field \"" + name + "\" must be an array");
    }
    return object.path(name).valueStream().toList();
  }

  private static SeraiException invalid(String message) {
    return SqlState.INVALID_PARAMETER_VALUE.error(message);
  }
}
