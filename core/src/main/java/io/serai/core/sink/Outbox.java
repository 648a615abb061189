package io.serai.core.sink;

import io.serai.core.error.Problem;

/** The warehouse as a sink sees it. One thread uses it. */
public interface Outbox {
  /** Stands for the number of the last delivery at a target that cannot tell. */
  long UNKNOWN = -1;

  /**
   * Begins, or begins again after a failure. A delivery that was under way is counted as taken if
   * the target holds it, is worked out anew if it does not, and is repeated exactly if that is
   * unknown. Any number that the warehouse does not expect makes the next delivery whole.
   *
   * @param held the number of the last delivery that the target holds; 0 for none
   * @param inUse the greatest number that anyone has used at the target, if that matters there.
   *     Where {@code held} is unknown, it is the delivery that the target has a part of.
   */
  void resume(long held, long inUse);

  /** Waits until there is something to deliver. It is durable, and valid until the next call. */
  Delivery next() throws InterruptedException;

  /** Says that the target holds the delivery. */
  void taken();

  /** Says that the target took nothing of the delivery, and needs a whole one in its place. */
  void declined();

  /**
   * Says that delivering has stopped for now, and lets go of the delivery.
   *
   * @param needsPerson false if waiting may mend it
   */
  void failed(Problem problem, boolean needsPerson);
}
