package io.serai.cluster.member;

import com.google.common.util.concurrent.Uninterruptibles;
import io.serai.core.error.SqlState;
import io.serai.storage.Backing;
import java.time.Duration;
import java.util.List;

/** A member's right to lead, which lasts while it is the oldest of a majority. */
final class Mandate implements Backing {
  private static final Duration AFTER_A_REFUSAL = Duration.ofMillis(50);

  private final Node node;
  private final Voters voters;
  private final Peer holder;
  private volatile boolean isInOffice;
  private volatile boolean hasLapsed;

  Mandate(Node node, Voters voters, Peer holder) {
    this.node = node;
    this.voters = voters;
    this.holder = holder;
  }

  Peer holder() {
    return holder;
  }

  /**
   * Throws unless the mandate holds. Before an epoch is claimed, a majority must say so too: a
   * member that has just woken may still take itself for the oldest, and would depose the leader.
   */
  @Override
  public void confirm() {
    if (!holds()) {
      throw SqlState.ADMIN_SHUTDOWN
          .error("this member no longer leads the cluster")
          .hint("Connect again.");
    }
  }

  @Override
  public boolean isRenewed() {
    if (holds() && isAgreedBy(node.present())) {
      return true;
    }
    Uninterruptibles.sleepUninterruptibly(AFTER_A_REFUSAL);
    return false;
  }

  /** From now on the folder tells of a successor, and a read need ask nobody else. */
  void takeOffice() {
    isInOffice = true;
  }

  /** Once false, always false. */
  boolean holds() {
    if (!hasLapsed && !(node.isRunning() && isBackedBy(node.present()))) {
      hasLapsed = true;
    }
    return !hasLapsed;
  }

  private boolean isBackedBy(List<Peer> present) {
    return present.indexOf(holder) == 0
        && voters.haveMajority(present)
        && (isInOffice || isAgreedBy(present));
  }

  private boolean isAgreedBy(List<Peer> present) {
    return node.agree(present, Question.isOldest(holder), voters.majority(present));
  }
}
