package io.serai.server.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.serai.core.error.SqlState;
import io.serai.core.type.Type;
import io.serai.core.value.JavaValues;
import io.serai.core.value.Value;
import io.serai.warehouse.ParsedStatement;
import io.serai.warehouse.PreparedStatement;
import io.serai.warehouse.Session;
import io.serai.warehouse.TransactionStatus;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code POST /api/sql}. */
final class SqlEndpoint {
  private static final int USUAL_ROWS = 1000;
  private static final int MOST_ROWS = 100_000;
  private static final int USUAL_MILLIS = 30_000;
  private static final int MOST_MILLIS = 3_600_000;

  private final Sessions sessions;

  SqlEndpoint(Sessions sessions) {
    this.sessions = sessions;
  }

  void answer(Exchange exchange, String user) {
    Fields fields = exchange.fields("sql", "parameters", "single", "max_rows", "timeout_ms");
    String sql = fields.text("sql");
    List<JsonNode> parameters = fields.list("parameters");
    boolean isSingle = fields.flag("single");
    int maxRows = fields.count("max_rows", USUAL_ROWS, MOST_ROWS);
    Duration limit = Duration.ofMillis(fields.count("timeout_ms", USUAL_MILLIS, MOST_MILLIS));
    ObjectNode answer =
        sessions.run(
            exchange,
            user,
            limit,
            session -> run(session, parse(session, sql, isSingle), parameters, maxRows));
    exchange.send(HttpResponseStatus.OK, answer);
  }

  private static List<ParsedStatement> parse(Session session, String sql, boolean isSingle) {
    List<ParsedStatement> statements = session.parse(sql);
    if (isSingle && statements.size() > 1) {
      throw SqlState.SYNTAX_ERROR
          .error("only one statement is allowed here")
          .hint("Remove what follows the semicolon.");
    }
    return statements;
  }

  private static ObjectNode run(
      Session session, List<ParsedStatement> statements, List<JsonNode> parameters, int maxRows) {
    JsonResult result = new JsonResult(session, maxRows);
    if (parameters.isEmpty()) {
      session.executeAll(statements, result);
    } else if (statements.size() == 1) {
      PreparedStatement statement = session.prepare(statements.get(0), List.of());
      List<Value> values = bind(parameters, statement.parameterTypes(), session.timeZone());
      result.completed(session.execute(statement, values, result));
    } else {
      throw SqlState.SYNTAX_ERROR.error("parameters need a text with exactly one statement");
    }
    if (session.transactionStatus() != TransactionStatus.IDLE) {
      throw SqlState.ACTIVE_SQL_TRANSACTION
          .error("the transaction was left open, and has been rolled back")
          .hint("Each request has a session of its own. Put COMMIT in the same text as BEGIN.");
    }
    return result.toJson();
  }

  private static List<Value> bind(List<JsonNode> parameters, List<Type> types, ZoneId zone) {
    if (parameters.size() != types.size()) {
      throw SqlState.PROTOCOL_VIOLATION.error(
          "the statement takes %s parameters, but %s were given"
              .formatted(types.size(), parameters.size()));
    }
    List<Value> values = new ArrayList<>();
    for (Type type : types) {
      values.add(JavaValues.fromJava(plain(parameters.get(values.size()), type), type, zone));
    }
    return values;
  }

  /** Text, which the parameter's type then reads, or for an array a list of such. */
  private static @Nullable Object plain(JsonNode value, Type type) {
    if (value.isNull()) {
      return null;
    }
    if (value.isArray() && type.isArray()) {
      return value.valueStream().map(element -> plain(element, type)).toList();
    }
    return value.isTextual() ? value.textValue() : value.toString();
  }
}
