package io.serai.core.fence;

/**
 * One member's time as the leader of a cluster. A leader may be frozen anywhere and wake after it
 * was replaced, so a check before an act protects nothing. It first takes what its successor will
 * have to wait for or end, such as a lock or a session, and confirms after that.
 *
 * @param epoch greater than that of each earlier leader; 0 on a single node
 * @param check as {@link #confirm}
 */
public record Term(long epoch, Runnable check) {
  /** A single node's, which has no rival. */
  public static final Term ALONE = new Term(0, () -> {});

  /** Whether a predecessor may still be alive. */
  public boolean isInCluster() {
    return epoch > 0;
  }

  /** Throws unless no successor had begun when it was called. */
  public void confirm() {
    check.run();
  }
}
