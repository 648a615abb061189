package io.serai.cluster.member;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.core.HazelcastInstanceAware;
import java.io.Serializable;
import java.util.UUID;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** What one member asks of another, which answers from its own view of the cluster. */
final class Question implements Callable<Boolean>, HazelcastInstanceAware, Serializable {
  /** The key in the user context of an instance whose member leads and takes clients. */
  static final String SERVING = "serai.serving";

  private static final long serialVersionUID = 1L;

  private final UUID oldest;
  private final boolean mustServe;
  private transient @Nullable HazelcastInstance asked;

  private Question(UUID oldest, boolean mustServe) {
    this.oldest = oldest;
    this.mustServe = mustServe;
  }

  static Question isOldest(Peer peer) {
    return new Question(peer.id(), false);
  }

  /** For that member itself. */
  static Question serves(Peer peer) {
    return new Question(peer.id(), true);
  }

  @Override
  public void setHazelcastInstance(HazelcastInstance instance) {
    this.asked = instance;
  }

  @Override
  public Boolean call() {
    return asked != null
        && asked.getCluster().getMembers().iterator().next().getUuid().equals(oldest)
        && (!mustServe || asked.getUserContext().containsKey(SERVING));
  }
}
