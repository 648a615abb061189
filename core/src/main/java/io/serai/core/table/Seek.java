package io.serai.core.table;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.error.SeraiException;
import io.serai.core.type.Type;
import io.serai.core.value.Modifiers;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How an index finds the rows of a {@link Selection}: those that start with one of the prefixes,
 * and whose next column lies within the selection's bounds. Other rows may be sent as well, unless
 * the prefixes are whole keys of types that have one form.
 *
 * @param prefixes values of the index's first columns, compared as SQL does, except that NULL finds
 *     NULL. They may repeat. One row of no columns leaves the whole index.
 * @param checkIn is run now and then while the index is built, and stops that by throwing
 */
public record Seek(List<IndexKey> index, Batch prefixes, @Nullable Walk walk, Runnable checkIn) {
  /**
   * Says that the sink wants the first rows in the order of the index's columns {@code from}
   * (inclusive) to {@code to} (exclusive). Rows may still come in any order, but a satisfied sink
   * stops them only when none is left that sorts before one that it has been sent.
   *
   * @param withTies whether, too, none may be left that sorts together with one
   */
  public record Walk(int from, int to, boolean backward, boolean withTies) {}

  /**
   * The prefixes as the table would store them, if they are whole keys that can be found by their
   * representation; or else null. They may repeat.
   */
  public Column @Nullable [] storedKeys(Layout layout) {
    List<Integer> key = layout.key();
    if (key.isEmpty() || prefixes.width() != key.size()) {
      return null;
    }
    Type[] types = new Type[key.size()];
    boolean needsFitting = false;
    for (int i = 0; i < types.length; i++) {
      types[i] = layout.types().get(layout.columnIds().indexOf(key.get(i)));
      if (index.get(i).columnId() != key.get(i) || !types[i].hasOneForm()) {
        return null;
      }
      needsFitting |= !types[i].withoutModifiers().hasOneForm();
    }
    Column[] columns = prefixes.columns().clone();
    for (int i = 0; needsFitting && i < types.length; i++) {
      if (!types[i].withoutModifiers().hasOneForm()) {
        columns[i] = fitted(columns[i], types[i]);
      }
    }
    return columns;
  }

  /** With the type's scale or padding. No row can hold what does not fit, so that becomes NULL. */
  private static Column fitted(Column values, Type type) {
    Column fitted = new Column(type, values.size());
    for (int row = 0; row < values.size(); row++) {
      try {
        if (values.isNull(row)) {
          fitted.appendNull();
        } else {
          fitted.append(
              Modifiers.apply(type, values.word(row), values.heap(), fitted.heap(), true));
        }
      } catch (SeraiException doesNotFit) {
        fitted.appendNull();
      }
    }
    return fitted;
  }
}
