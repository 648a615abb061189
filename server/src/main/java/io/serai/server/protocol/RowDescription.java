package io.serai.server.protocol;

import io.serai.core.column.Heap;
import io.serai.core.type.Type;
import io.serai.core.type.TypeModifiers;
import io.serai.core.value.BinaryFormat;
import io.serai.warehouse.ResultColumn;
import java.util.List;

/** The body of the message that describes a result's columns. */
record RowDescription(List<ResultColumn> columns, Formats formats, Heap body) {
  static RowDescription of(List<ResultColumn> columns, Formats formats) {
    MessageBuffer out = new MessageBuffer().smallInteger(columns.size());
    for (int i = 0; i < columns.size(); i++) {
      ResultColumn column = columns.get(i);
      Type type = column.type();
      out.string(column.name()).integer(column.tableOid()).smallInteger(column.columnNumber());
      out.integer(type.oid()).smallInteger(BinaryFormat.width(type.kind()));
      out.integer(TypeModifiers.of(type)).smallInteger(formats.code(i));
    }
    return new RowDescription(List.copyOf(columns), formats, out.heap());
  }

  boolean isOf(List<ResultColumn> others, Formats theirs) {
    return columns.equals(others) && formats.isLike(theirs);
  }
}
