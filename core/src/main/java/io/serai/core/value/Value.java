package io.serai.core.value;

import io.serai.core.column.Column;
import io.serai.core.column.Hashes;
import io.serai.core.column.Heap;
import io.serai.core.type.Type;
import java.time.ZoneOffset;

/** One immutable typed value, for constants, parameters and bounds. Equal by representation. */
public final class Value {
  public static final Value TRUE = of(Type.BOOLEAN, 1);
  public static final Value FALSE = of(Type.BOOLEAN, 0);

  private final Column cell;

  private Value(Type type) {
    this.cell = new Column(type, 1);
  }

  public static Value nullOf(Type type) {
    Value value = new Value(type);
    value.cell.appendNull();
    return value;
  }

  /** A value that needs no heap. */
  public static Value of(Type type, long word) {
    Value value = new Value(type);
    value.cell.append(word);
    return value;
  }

  public static Value of(Type type, long word, Heap heap) {
    Value value = new Value(type);
    value.cell.append(word, heap);
    return value;
  }

  public static Value of(Column column, int row) {
    Value value = new Value(column.type());
    value.cell.append(column, row);
    return value;
  }

  public Type type() {
    return cell.type();
  }

  public boolean isNull() {
    return cell.isNull(0);
  }

  public long word() {
    return cell.word(0);
  }

  /** Where the word's bytes lie. It must not be written to. */
  public Heap heap() {
    return cell.heap();
  }

  /** An element of an array, or a field of a record, counted from 0. */
  public Value member(int index) {
    Type type = type().member(index);
    return Composites.isNull(word(), heap(), index)
        ? nullOf(type)
        : of(type, Composites.get(word(), heap(), index), heap());
  }

  public void appendTo(Column column) {
    column.append(cell, 0);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Value that && type().equals(that.type()) && cell.same(0, that.cell, 0);
  }

  @Override
  public int hashCode() {
    return Long.hashCode(Hashes.ofRow(new Column[] {cell}, 0));
  }

  /** The text that PostgreSQL prints in UTC, or {@code NULL}. */
  @Override
  public String toString() {
    return isNull() ? "NULL" : TextFormat.of(type(), ZoneOffset.UTC).toString(word(), heap());
  }
}
