package io.serai.server.http;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.serai.core.error.Problem;
import io.serai.warehouse.ResultColumn;
import java.util.List;

/** The JSON that the API's answers have in common. */
final class Json {
  /** Keeps every digit of a number that it reads. */
  static final JsonMapper MAPPER =
      JsonMapper.builder()
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .build();

  private Json() {}

  static ObjectNode object() {
    return MAPPER.createObjectNode();
  }

  static ObjectNode problem(Problem problem) {
    return object()
        .put("sqlstate", problem.state().code())
        .put("message", problem.message())
        .put("detail", problem.detail())
        .put("hint", problem.hint())
        .put("position", problem.position() == 0 ? null : Integer.valueOf(problem.position()))
        .put("context", problem.context());
  }

  static ArrayNode columns(List<ResultColumn> columns) {
    ArrayNode list = MAPPER.createArrayNode();
    for (ResultColumn column : columns) {
      list.addObject().put("name", column.name()).put("type", column.type().toString());
    }
    return list;
  }
}
