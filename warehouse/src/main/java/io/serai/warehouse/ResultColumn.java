package io.serai.warehouse;

import io.serai.core.type.Type;

/** The name and type of one column of a result. */
public record ResultColumn(String name, Type type) {
  public static ResultColumn text(String name) {
    return new ResultColumn(name, Type.TEXT);
  }
}
