package io.serai.cluster.jet;

import com.hazelcast.instance.impl.DefaultNodeExtension;
import com.hazelcast.instance.impl.Node;
import com.hazelcast.internal.nio.Packet;
import com.hazelcast.jet.impl.JetServiceBackend;
import java.util.concurrent.locks.LockSupport;

/**
 * Wakes Jet's thread for each packet from another member. Left to itself that thread polls, which
 * costs either milliseconds at every edge or a tenth of a core.
 */
public class WakingExtension extends DefaultNodeExtension {
  public WakingExtension(Node node) {
    super(node);
  }

  @Override
  public <T> T createService(Class<T> kind, Object... parameters) {
    return kind == JetServiceBackend.class
        ? kind.cast(new WakingBackend(node))
        : super.createService(kind, parameters);
  }

  private static final class WakingBackend extends JetServiceBackend {
    private final Node node;

    WakingBackend(Node node) {
      super(node);
      this.node = node;
    }

    @Override
    public void accept(Packet packet) {
      super.accept(packet);
      LockSupport.unpark(Premises.of(node.hazelcastInstance).jetThread().get());
    }
  }
}
