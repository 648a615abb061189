package io.serai.server.protocol;

import io.serai.core.column.Heap;
import io.serai.core.type.Type;
import io.serai.core.value.BinaryFormat;
import io.serai.core.value.Dates;
import io.serai.core.value.TextFormat;
import io.serai.core.value.Value;
import io.serai.core.value.ValueFormat;
import io.serai.warehouse.PreparedStatement;
import io.serai.warehouse.ResultColumn;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a Bind message gives a statement.
 *
 * @param statement null if its text was empty
 */
record Binding(
    @Nullable PreparedStatement statement, List<Value> parameters, Formats resultFormats) {
  private static final int NULL_LENGTH = -1;

  /** Reads the fields that follow the two names. */
  static Binding read(Message message, @Nullable PreparedStatement statement, ZoneId zone) {
    List<Type> types = statement == null ? List.of() : statement.parameterTypes();
    Formats formats = Formats.read(message);
    int count = message.unsignedShort();
    formats.checkCovers(count, "parameters");
    if (count != types.size()) {
      throw Message.malformed(
          "bind message supplies %d parameters, but the prepared statement requires %d"
              .formatted(count, types.size()));
    }
    long now = Dates.of(Instant.now());
    List<Value> parameters = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      Type type = types.get(i);
      ValueFormat format =
          formats.isBinary(i) ? BinaryFormat.of(type) : TextFormat.at(type, zone, now);
      parameters.add(readValue(message, type, format));
    }
    Formats resultFormats = Formats.read(message);
    message.end();
    List<ResultColumn> columns = statement == null ? null : statement.columns();
    if (columns != null) {
      resultFormats.checkCovers(columns.size(), "columns");
    }
    return new Binding(statement, parameters, resultFormats);
  }

  private static Value readValue(Message message, Type type, ValueFormat format) {
    int length = message.integer();
    if (length == NULL_LENGTH) {
      return Value.nullOf(type);
    }
    Heap heap = new Heap();
    return Value.of(type, format.parse(message.body(), message.skip(length), length, heap), heap);
  }
}
