package io.serai.benchmarks.tpch;

import io.serai.core.type.Type;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/**
 * A column of a TPC-H table, and how to read it from a generated row.
 *
 * @param number for all but text: an integer, hundredths of a decimal, or days since 1970
 */
record Field(
    String name, Type type, ToLongFunction<TpchEntity> number, Function<TpchEntity, String> text) {
  static <E extends TpchEntity> Field of(TpchColumn<E> column, Class<E> rows) {
    Type type =
        switch (column.getType().getBase()) {
          case IDENTIFIER -> Type.BIGINT;
          case INTEGER -> Type.INTEGER;
          case DOUBLE -> Type.numeric(15, 2);
          case DATE -> Type.DATE;
          case VARCHAR -> Type.TEXT;
        };
    ToLongFunction<TpchEntity> number =
        switch (type.kind()) {
          case BIGINT -> row -> column.getIdentifier(rows.cast(row));
          case NUMERIC -> row -> Math.round(100 * column.getDouble(rows.cast(row)));
          case DATE -> row -> column.getDate(rows.cast(row));
          default -> row -> column.getInteger(rows.cast(row));
        };
    return new Field(column.getColumnName(), type, number, row -> column.getString(rows.cast(row)));
  }
}
