package io.serai.warehouse;

import io.serai.core.type.Type;
import java.util.Objects;

/**
 * The name and type of one column of a result, which alone make two equal.
 *
 * @param tableOid that of the relation whose column it shows unchanged, or 0
 * @param columnNumber that column's {@code attnum}, or 0
 */
public record ResultColumn(String name, Type type, int tableOid, int columnNumber) {
  public ResultColumn(String name, Type type) {
    this(name, type, 0, 0);
  }

  public static ResultColumn text(String name) {
    return new ResultColumn(name, Type.TEXT);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof ResultColumn that && name.equals(that.name) && type.equals(that.type);
  }

  @Override
  public int hashCode() {
    return Objects.hash(name, type);
  }
}
