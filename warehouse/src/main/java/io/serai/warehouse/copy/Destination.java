package io.serai.warehouse.copy;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.type.Type;
import io.serai.core.value.BinaryFormat;
import io.serai.core.value.TextFormat;
import io.serai.core.value.ValueFormat;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.time.ZoneId;
import java.util.List;

/**
 * The columns that one COPY FROM fills, and how their values are read.
 *
 * @param now the {@code timestamptz} that the text 'now' stands for
 */
record Destination(
    String table,
    List<String> names,
    List<Type> types,
    CopyOptions options,
    ZoneId zone,
    long now) {

  /** For one thread. */
  ValueFormat[] newFormats() {
    return types.stream()
        .map(type -> options.isBinary ? BinaryFormat.of(type) : TextFormat.at(type, zone, now))
        .toArray(ValueFormat[]::new);
  }

  /** Where an error lies, as PostgreSQL says it. */
  String context(long line) {
    return "COPY " + table + ", line " + line;
  }

  SeraiException unreadable(IOException cause) {
    SeraiException error =
        cause instanceof CharacterCodingException
            ? SqlState.CHARACTER_NOT_IN_REPERTOIRE.error(
                "invalid byte sequence for encoding \"" + options.encoding + "\"")
            : SqlState.IO_ERROR.error("could not read COPY data: " + cause.getMessage());
    return error.causedBy(cause);
  }
}
