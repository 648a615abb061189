package io.serai.sql.function.set;

import io.serai.core.column.Column;
import io.serai.core.column.Heap;
import io.serai.core.type.Type;
import java.time.ZoneId;

/**
 * Reads the rows of a set, one at a time. A set is a list of its rows, or the record of the
 * arguments of a series. A generator serves one thread.
 */
public interface Generator {

  static Generator of(Type set, ZoneId zone) {
    return set.isArray() ? new ListGenerator() : new SeriesGenerator(set, zone);
  }

  /** The type of each row of a set. */
  static Type rowOf(Type set) {
    return set.member(0).withoutModifiers();
  }

  /** Begins another set, whose heap must stay as it is. The word of NULL makes an empty one. */
  void start(long set, Heap heap);

  /** Moves to the next row, and returns false if there is none. */
  boolean advance();

  void appendTo(Column column);
}
