package io.serai.modeling.vault.load;

import io.serai.core.column.Column;
import io.serai.core.column.Heap;
import io.serai.core.error.SeraiException;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.core.value.TextFormat;
import io.serai.modeling.vault.hash.Hasher;
import java.time.ZoneOffset;

/** Gives a source's values the type that they have in the vault, which may be wider. */
final class Fitting {
  private Fitting() {}

  /**
   * Converts a column. Unless the types are held alike, the other type reads each value's text.
   *
   * @param lenient whether a value that does not fit becomes NULL, instead of an error
   */
  static Column fit(Column values, Type type, boolean lenient) {
    if (values.type().equals(type)) {
      return values;
    }
    int count = values.size();
    Column fitted = new Column(type, count);
    if (keepsWords(values.type(), type)) {
      fitted.gather(values, Columns.where(count, row -> true), count);
      return fitted;
    }
    TextFormat from = TextFormat.of(values.type(), ZoneOffset.UTC);
    TextFormat to = TextFormat.of(type, ZoneOffset.UTC);
    Heap text = new Heap();
    for (int row = 0; row < count; row++) {
      if (values.isNull(row)) {
        fitted.appendNull();
        continue;
      }
      text.truncate(0);
      Hasher.castToText(values, row, from, text);
      try {
        fitted.append(to.parse(text.bytes(), 0, text.size(), fitted.heap()));
      } catch (SeraiException doesNotFit) {
        if (!lenient) {
          throw doesNotFit;
        }
        fitted.appendNull();
      }
    }
    return fitted;
  }

  private static boolean keepsWords(Type from, Type to) {
    return switch (to.kind()) {
      case INTEGER -> from.kind() == Kind.SMALLINT;
      case BIGINT -> from.kind().isInteger();
      case DOUBLE -> from.kind() == Kind.REAL;
      case VARCHAR, TEXT, ENUM -> from.isHeldLike(to);
      default -> from.isHeldLike(to) && to.equals(to.withoutModifiers());
    };
  }
}
