package io.serai.cluster.member;

import com.google.common.base.Throwables;
import com.hazelcast.config.Config;
import com.hazelcast.config.SocketInterceptorConfig;
import com.hazelcast.core.ExecutionCallback;
import com.hazelcast.core.HazelcastException;
import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.instance.EndpointQualifier;
import com.hazelcast.instance.impl.DefaultNodeContext;
import com.hazelcast.instance.impl.HazelcastInstanceFactory;
import com.hazelcast.instance.impl.NodeExtension;
import com.hazelcast.nio.MemberSocketInterceptor;
import io.serai.cluster.jet.WakingExtension;
import io.serai.core.error.SqlState;
import java.net.BindException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** One run of Hazelcast in this process. Once that has ended, its methods throw. */
final class Node implements AutoCloseable {
  private static final String QUESTIONS = "questions";
  private static final Duration PATIENCE = Duration.ofSeconds(2);

  private final HazelcastInstance hazelcast;

  private Node(HazelcastInstance hazelcast) {
    this.hazelcast = hazelcast;
  }

  /** Returns once it has joined the others, or has found none and formed a cluster of its own. */
  static Node start(Seat seat, Secret secret, int sqlPort, int httpPort) {
    Config config = MemberConfig.of(secret.clusterName(), seat.address(), seat.others());
    config.setMemberAttributeConfig(Peer.attributes(seat.name(), sqlPort, httpPort));
    config.getExecutorConfig(QUESTIONS).setPoolSize(1).setStatisticsEnabled(false);
    config
        .getAdvancedNetworkConfig()
        .getEndpointConfigs()
        .values()
        .forEach(
            it -> it.setSocketInterceptorConfig(new SocketInterceptorConfig().setEnabled(true)));
    try {
      return new Node(
          HazelcastInstanceFactory.newHazelcastInstance(
              config, config.getInstanceName(), new Guarded(new Handshake(secret))));
    } catch (HazelcastException failure) {
      if (Throwables.getRootCause(failure) instanceof BindException cause) {
        throw SqlState.IO_ERROR
            .error("cannot listen for members on " + seat.name() + ": " + cause.getMessage())
            .hint("Stop what uses the port, or choose another with --cluster-port or --listen.");
      }
      throw failure;
    }
  }

  HazelcastInstance hazelcast() {
    return hazelcast;
  }

  boolean isRunning() {
    return hazelcast.getLifecycleService().isRunning();
  }

  /** The oldest first. It may be empty while this member merges into another cluster. */
  List<Peer> present() {
    return hazelcast.getCluster().getMembers().stream().map(Peer::new).toList();
  }

  void setServing(boolean serving) {
    if (serving) {
      hazelcast.getUserContext().put(Question.SERVING, true);
    } else if (isRunning()) {
      hazelcast.getUserContext().remove(Question.SERVING);
    }
  }

  /** Whether at least so many of some members say yes in time. */
  boolean agree(List<Peer> asked, Question question, int needed) {
    Tally tally = new Tally(needed, asked.size());
    for (Peer peer : asked) {
      hazelcast.getExecutorService(QUESTIONS).submitToMember(question, peer.member(), tally);
    }
    return tally
        .outcome
        .completeOnTimeout(false, PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
        .join();
  }

  /** Hazelcast holds nothing that would have to be handed over first. */
  @Override
  public void close() {
    hazelcast.getLifecycleService().terminate();
  }

  private static final class Tally implements ExecutionCallback<Boolean> {
    private final CompletableFuture<Boolean> outcome = new CompletableFuture<>();
    private int needed;
    private int open;

    Tally(int needed, int asked) {
      this.needed = needed;
      this.open = asked;
    }

    @Override
    public synchronized void onResponse(Boolean yes) {
      open--;
      needed -= yes ? 1 : 0;
      if (needed <= 0 || needed > open) {
        outcome.complete(needed <= 0);
      }
    }

    @Override
    public void onFailure(Throwable lost) {
      onResponse(false);
    }
  }

  /** Hazelcast's own extension has no interceptor of sockets to give. */
  private static final class Guarded extends DefaultNodeContext {
    private final Handshake handshake;

    Guarded(Handshake handshake) {
      this.handshake = handshake;
    }

    @Override
    public NodeExtension createNodeExtension(com.hazelcast.instance.impl.Node node) {
      return new WakingExtension(node) {
        @Override
        public MemberSocketInterceptor getSocketInterceptor(EndpointQualifier endpoint) {
          return handshake;
        }
      };
    }
  }
}
