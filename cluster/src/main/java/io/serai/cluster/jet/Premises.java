package io.serai.cluster.jet;

import com.hazelcast.core.HazelcastInstance;
import io.serai.cluster.exchange.Host;
import io.serai.cluster.exchange.Pipe;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;

/**
 * What a job's processors find on their member.
 *
 * @param leadersEnds by lane, of those that this member has started
 * @param jetThread the one that runs all processors, once any has run
 */
record Premises(Host host, Map<UUID, Pipe> leadersEnds, AtomicReference<Thread> jetThread) {
  static Premises of(HazelcastInstance hazelcast) {
    return (Premises)
        hazelcast
            .getUserContext()
            .computeIfAbsent(
                Premises.class.getName(),
                name ->
                    new Premises(new Host(), new ConcurrentHashMap<>(), new AtomicReference<>()));
  }

  Pipe leadersEnd(UUID lane) {
    Pipe pipe = leadersEnds.get(lane);
    if (pipe == null) {
      throw new LaneEnded();
    }
    return pipe;
  }
}
