package io.serai.routes.kafka;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One of Debezium's messages. A row or a key that it lacks has no fields.
 *
 * @param types those of its fields, in their order; empty if it has no schema
 * @param time when the change was made at its source, in milliseconds; 0 if it does not say
 * @param transaction what names its transaction there; empty if it does not say
 */
record ChangeEvent(
    Kind kind,
    JsonNode key,
    JsonNode before,
    JsonNode after,
    Map<String, ConnectType> types,
    long time,
    String transaction) {

  private static final JsonNode NOTHING = MissingNode.getInstance();

  /** Of PostgreSQL and Oracle, of MySQL, and of SQL Server and Db2. */
  private static final List<String> TRANSACTION_FIELDS = List.of("txId", "gtid", "commit_lsn");

  enum Kind {
    INSERT,
    UPDATE,
    DELETE,
    TRUNCATE,
    TOMBSTONE
  }

  /** Reads messages, and each of their schemas once. */
  static final class Parser {
    private final Schemas schemas = new Schemas(Parser::rowFields);

    /** Throws if it is no change event. */
    ChangeEvent parse(byte @Nullable [] keyBytes, byte @Nullable [] valueBytes) {
      Envelope keyEnvelope = key(keyBytes);
      JsonNode key = keyEnvelope.payload().isObject() ? keyEnvelope.payload() : NOTHING;
      Envelope value = valueBytes == null ? null : Envelope.parse(valueBytes);
      if (value == null || value.payload().isNull()) {
        return new ChangeEvent(
            Kind.TOMBSTONE, key, NOTHING, NOTHING, schemas.types(keyEnvelope), 0, "");
      }
      JsonNode event = value.payload();
      Kind kind =
          switch (event.path("op").asText()) {
            case "c", "r" -> Kind.INSERT;
            case "u" -> Kind.UPDATE;
            case "d" -> Kind.DELETE;
            case "t" -> Kind.TRUNCATE;
            default -> throw invalid("its op is not c, r, u, d or t");
          };
      JsonNode after = event.path("after");
      if ((kind == Kind.INSERT || kind == Kind.UPDATE) && after.properties().isEmpty()) {
        throw invalid("it has no row in after");
      }
      long time = event.path("source").path("ts_ms").asLong(event.path("ts_ms").asLong());
      return new ChangeEvent(
          kind, key, event.path("before"), after, schemas.types(value), time, transactionOf(event));
    }

    private static String transactionOf(JsonNode event) {
      for (String field : TRANSACTION_FIELDS) {
        if (event.path("source").hasNonNull(field)) {
          return event.path("source").get(field).asText();
        }
      }
      return event.path("transaction").path("id").asText("");
    }

    /** A key that is not JSON names no fields, and the table may have a key without it. */
    private static Envelope key(byte @Nullable [] bytes) {
      try {
        return bytes == null ? new Envelope(NOTHING, null) : Envelope.parse(bytes);
      } catch (SeraiException notJson) {
        return new Envelope(NOTHING, null);
      }
    }

    /** The schema of a value has the row's inside it; that of a key is the row's. */
    private static JsonNode rowFields(JsonNode fields) {
      for (JsonNode field : fields) {
        if (field.has("fields") && field.path("field").asText().matches("before|after")) {
          return field.path("fields");
        }
      }
      return fields;
    }

    private static SeraiException invalid(String cause) {
      return SqlState.INVALID_TEXT_REPRESENTATION.error(
          "the message is not a change event of Debezium: " + cause);
    }
  }
}
