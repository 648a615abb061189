package io.serai.benchmarks.tpch;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.List;

/**
 * A program written for one view, as a ceiling for an engine. It runs on one thread over {@code
 * long[]} columns, with decimals as their digits and text as codes, and checks for no overflow.
 */
interface HandLoop {
  /**
   * One table's changes in a step.
   *
   * @param columns those that the query names and the key's, in the table's order
   */
  @SuppressWarnings("ArrayRecordComponent") // They are the loop's input, and never compared.
  record Rows(long[][] columns, long[] weights) {}

  void accept(Table table, Rows rows);

  /** Ends a step, and appends each changed row of the view, followed by its weight. */
  void finish(LongArrayList changes);

  /** How many numbers it appends for a row, without the weight. */
  int width();

  /** The values that those stand for. */
  List<Object> values(long[] row);
}
