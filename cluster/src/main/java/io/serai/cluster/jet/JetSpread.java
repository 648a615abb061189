package io.serai.cluster.jet;

import static java.util.stream.Collectors.toSet;

import com.hazelcast.cluster.Address;
import com.hazelcast.cluster.Member;
import com.hazelcast.cluster.MembershipAdapter;
import com.hazelcast.cluster.MembershipEvent;
import com.hazelcast.config.Config;
import com.hazelcast.config.SerializerConfig;
import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.jet.Job;
import com.hazelcast.jet.config.EdgeConfig;
import com.hazelcast.partition.Partition;
import com.hazelcast.spi.properties.ClusterProperty;
import io.serai.cluster.exchange.Crew;
import io.serai.cluster.exchange.Pipe;
import io.serai.cluster.exchange.SpreadFlow;
import io.serai.cluster.plan.Channels;
import io.serai.core.thread.Threads;
import io.serai.maintenance.dataflow.Flow;
import io.serai.maintenance.dataflow.Spread;
import io.serai.maintenance.state.StateStore;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs the leader's views on all members, each lane as a light job of Hazelcast Jet. */
public final class JetSpread implements Spread, AutoCloseable {
  static final int FACTORY_ID = 1;

  private static final Logger LOG = LoggerFactory.getLogger(JetSpread.class);
  private static final int PARCELS_ON_AN_EDGE = 16;

  /** Its threads end by themselves, so it is never shut down. */
  private static final Executor JOBS = Executors.newCachedThreadPool(Threads.named("jobs"));

  /** Keeps views whose jobs cannot start from trying again at once. */
  private static final Executor AFTER_A_PAUSE =
      CompletableFuture.delayedExecutor(250, TimeUnit.MILLISECONDS, JOBS);

  private final HazelcastInstance hazelcast;
  private final Channels channels = new Channels();
  private final Map<UUID, Long> stateBytes = new ConcurrentHashMap<>();
  private final Map<Pipe, Members> running = new ConcurrentHashMap<>();
  private final UUID listener;
  private volatile boolean hasJobFailed;
  private volatile Members latest = new Members(this, List.of());

  public JetSpread(HazelcastInstance hazelcast) {
    this.hazelcast = hazelcast;
    this.listener =
        hazelcast
            .getCluster()
            .addMembershipListener(
                new MembershipAdapter() {
                  @Override
                  public void memberRemoved(MembershipEvent event) {
                    lose(event.getMember());
                  }
                });
  }

  /** Readies a member to run lanes. It should also have a {@link WakingExtension}. */
  public static void configure(Config config) {
    // The one thread only hands parcels on, and is woken for each.
    config
        .getJetConfig()
        .setEnabled(true)
        .setCooperativeThreadCount(1)
        .setDefaultEdgeConfig(new EdgeConfig().setQueueSize(PARCELS_ON_AN_EDGE));
    config.setProperty(ClusterProperty.JET_IDLE_COOPERATIVE_MIN_MICROSECONDS.getName(), "5000");
    config.setProperty(ClusterProperty.JET_IDLE_COOPERATIVE_MAX_MICROSECONDS.getName(), "20000");
    config
        .getSerializationConfig()
        .addSerializerConfig(
            new SerializerConfig()
                .setTypeClass(Stamped.class)
                .setImplementation(new Stamped.Serializer()))
        .addDataSerializableFactory(
            FACTORY_ID, id -> id == ByStamp.CLASS_ID ? new ByStamp() : new StageSupplier());
  }

  @Override
  public Flow newFlow(StateStore state) {
    return new SpreadFlow(this::crew, channels, state);
  }

  @Override
  public int members() {
    return crew().size();
  }

  /** What the operators of views hold on a member, as it last said. */
  public long stateBytes(UUID member) {
    return stateBytes.getOrDefault(member, 0L);
  }

  /** Ends every job, so that nothing waits for one. */
  @Override
  public void close() {
    running.keySet().forEach(pipe -> pipe.end(Pipe.CLOSED));
    if (hazelcast.getLifecycleService().isRunning()) {
      hazelcast.getCluster().removeMembershipListener(listener);
    }
  }

  /** Jet leaves out a member that has joined and owns no partition yet. */
  private Members crew() {
    Set<Member> present = hazelcast.getCluster().getMembers();
    Members known = latest;
    if (known.size() == present.size() && present.containsAll(known.list)) {
      return known;
    }
    Set<Member> owners =
        hazelcast.getPartitionService().getPartitions().stream()
            .map(Partition::getOwner)
            .filter(Objects::nonNull)
            .collect(toSet());
    List<Member> list = new ArrayList<>(List.of(hazelcast.getCluster().getLocalMember()));
    present.stream().filter(it -> !it.localMember() && owners.contains(it)).forEach(list::add);
    Members current = new Members(this, list);
    latest = current;
    return current;
  }

  private void lose(Member member) {
    stateBytes.remove(member.getUuid());
    running.forEach(
        (pipe, crew) -> {
          if (crew.list.contains(member)) {
            pipe.end(Pipe.MEMBER_LEFT);
          }
        });
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The pipe hears of the end.
  private void submit(StageSupplier.Job job, Pipe pipe) {
    CompletableFuture.supplyAsync(
            () -> hazelcast.getJet().newLightJob(job.graph()), hasJobFailed ? AFTER_A_PAUSE : JOBS)
        .thenCompose(Job::getFuture)
        .whenComplete(
            (none, failure) -> {
              LOG.debug("A job has ended", failure);
              pipe.end(Pipe.JOB_ENDED);
            });
  }

  private Pipe start(Members crew, UUID lane, int stages) {
    Pipe pipe = new Pipe();
    Map<UUID, Pipe> ends = Premises.of(hazelcast).leadersEnds();
    ends.put(lane, pipe);
    running.put(pipe, crew);
    pipe.onEnd(
        reason -> {
          hasJobFailed = reason.equals(Pipe.JOB_ENDED);
          ends.remove(lane);
          running.remove(pipe);
        });
    List<Address> addresses = crew.list.stream().map(Member::getAddress).toList();
    submit(new StageSupplier.Job(lane, stages, addresses), pipe);
    return pipe;
  }

  private record Members(JetSpread spread, List<Member> list) implements Crew {
    @Override
    public int size() {
      return list.size();
    }

    @Override
    public boolean isCurrent() {
      return equals(spread.crew());
    }

    @Override
    public Pipe start(UUID lane, int stages) {
      return spread.start(this, lane, stages);
    }

    @Override
    public void holds(int member, long bytes) {
      spread.stateBytes.put(list.get(member).getUuid(), bytes);
    }
  }
}
