package io.serai.maintenance.operator;

import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;

/**
 * Turns changes of its inputs into changes of its output, one step at a time.
 *
 * <p>Within a step, batches come in any order and a row's weight may pass below zero. Only the sum
 * over the step means anything.
 */
@FunctionalInterface
public interface Operator {
  /** The operator that hands every batch to a sink. */
  static Operator into(BatchSink sink) {
    return new Operator() {
      @Override
      public void accept(int input, Batch changes) {
        sink.accept(changes);
      }

      @Override
      public boolean isSatisfied() {
        return sink.isSatisfied();
      }
    };
  }

  /** Takes part of one input's change. The batch is lent, and not empty. */
  void accept(int input, Batch changes);

  /** Hears that an input will send no more in this step. It is always told so in the first step. */
  default void endInput(int input) {}

  /** Ends the first step, and each later one in which it was given rows. */
  default void finish() {}

  /** Frees what it holds outside its own {@link OperatorContext#state}. */
  default void close() {}

  /** Whether more input would make no difference. */
  default boolean isSatisfied() {
    return false;
  }
}
