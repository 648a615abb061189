package io.serai.server.http;

import com.fasterxml.jackson.databind.node.ArrayNode;
import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.value.TextFormat;
import io.serai.warehouse.ResultColumn;
import java.time.ZoneId;
import java.util.List;

/**
 * Turns rows into JSON arrays. Most values become PostgreSQL's text for them, since a reader of
 * JSON may round a number.
 */
final class JsonRows {
  private final List<TextFormat> formats;

  JsonRows(List<ResultColumn> columns, ZoneId zone) {
    formats = columns.stream().map(column -> TextFormat.of(column.type(), zone)).toList();
  }

  /** One row as JSON text, without the columns before the one given. */
  String print(Batch rows, int row, int firstColumn) {
    ArrayNode values = Json.MAPPER.createArrayNode();
    for (int i = firstColumn; i < formats.size(); i++) {
      Column column = rows.column(i);
      if (column.isNull(row)) {
        values.addNull();
        continue;
      }
      switch (column.type().kind()) {
        case BOOLEAN -> values.add(column.word(row) != 0);
        case SMALLINT, INTEGER -> values.add(column.word(row));
        default -> values.add(formats.get(i).toString(column.word(row), column.heap()));
      }
    }
    return values.toString();
  }
}
