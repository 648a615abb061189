package io.serai.warehouse.transaction;

import static java.util.stream.Collectors.joining;

import io.serai.catalog.Attribute;
import io.serai.catalog.LocalTable;
import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.value.Value;
import java.util.Arrays;

/** A table's NOT NULL columns and primary key, with PostgreSQL's errors for them. */
record Constraints(LocalTable table) {
  private static final int MAX_SHOWN_CHARACTERS = 64;

  void requireNotNull(Batch rows) {
    for (int i = 0; i < rows.width(); i++) {
      Column column = rows.column(i);
      Attribute attribute = table.columns().get(i);
      for (int row = 0; attribute.notNull() && column.hasNulls() && row < rows.size(); row++) {
        if (column.isNull(row)) {
          throw SqlState.NOT_NULL_VIOLATION
              .error(
                  "null value in column \"%s\" of relation \"%s\" violates not-null constraint"
                      .formatted(attribute.name(), table.name()))
              .detail("Failing row contains (" + show(rows.columns(), row) + ").")
              .causedBy(new RefusedRow(row));
        }
      }
    }
  }

  SeraiException duplicate(Column[] key, int row) {
    String names = table.key().stream().map(id -> table.column(id).name()).collect(joining(", "));
    return SqlState.UNIQUE_VIOLATION
        .error("duplicate key value violates unique constraint \"" + table.name() + "_pkey\"")
        .detail("Key (" + names + ")=(" + show(key, row) + ") already exists.")
        .causedBy(new RefusedRow(row));
  }

  private static String show(Column[] columns, int row) {
    return Arrays.stream(columns)
        .map(column -> column.isNull(row) ? "null" : shorten(Value.of(column, row).toString()))
        .collect(joining(", "));
  }

  private static String shorten(String text) {
    return text.codePointCount(0, text.length()) <= MAX_SHOWN_CHARACTERS
        ? text
        : text.substring(0, text.offsetByCodePoints(0, MAX_SHOWN_CHARACTERS)) + "...";
  }
}
