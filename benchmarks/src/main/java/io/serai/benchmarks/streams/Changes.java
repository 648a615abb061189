package io.serai.benchmarks.streams;

import io.serai.core.source.SourceTable.Attribute;
import java.util.function.Consumer;

/** A stream. An update is two changes, of two versions of a row. */
public interface Changes {
  /** How many changes make one commit or mini-batch. */
  int STEP = 10_000;

  /** What happens to a version of a row. */
  enum Kind {
    INSERT(1),
    DELETE(-1),
    UPDATE_BEFORE(-1),
    UPDATE_AFTER(1);

    private final int weight;

    Kind(int weight) {
      this.weight = weight;
    }

    public int weight() {
      return weight;
    }
  }

  /**
   * One change.
   *
   * @param table its position in {@link Workload#tables}
   * @param row its position in that table's {@link Cells}
   */
  record Change(int table, int row, Kind kind) {}

  /** A column's values in every version of every row. */
  Cells cells(Attribute column);

  void replay(Consumer<Change> sink);
}
