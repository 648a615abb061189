package io.serai.core.column;

/** Takes rows, a batch at a time. */
@FunctionalInterface
public interface BatchSink {
  /** Takes a batch that is only lent, and that it must not change. */
  void accept(Batch batch);

  /** Whether the sender may stop early, as under a LIMIT that has been reached. */
  default boolean isSatisfied() {
    return false;
  }
}
