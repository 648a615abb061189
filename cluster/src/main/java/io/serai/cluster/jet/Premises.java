package io.serai.cluster.jet;

import com.hazelcast.core.HazelcastInstance;
import io.serai.cluster.exchange.Host;
import io.serai.cluster.exchange.Pipe;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/**
 * What a job's processors find on their member.
 *
 * @param leadersEnds by lane, of those that this member has started
 */
record Premises(Host host, Map<UUID, Pipe> leadersEnds) {
  static Premises of(HazelcastInstance hazelcast) {
    return (Premises)
        hazelcast
            .getUserContext()
            .computeIfAbsent(
                Premises.class.getName(),
                name -> new Premises(new Host(), new ConcurrentHashMap<>()));
  }

  Pipe leadersEnd(UUID lane) {
    Pipe pipe = leadersEnds.get(lane);
    if (pipe == null) {
      throw new LaneEnded();
    }
    return pipe;
  }
}
