package io.serai.cluster.exchange;

import com.google.common.collect.Streams;
import io.serai.cluster.plan.Channel;
import io.serai.cluster.plan.PlanCodec;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What the leader tells a lane's stages between two steps. A job's graph is fixed, so this is how
 * views come and go.
 *
 * @param adopted a lane whose fragments are to be taken over, and which has so many stages
 */
@SuppressWarnings("ArrayRecordComponent") // Orders are neither compared nor changed.
record Order(
    Terms terms,
    List<Channel.Header> added,
    byte[] plans,
    Set<Long> dropped,
    @Nullable UUID adopted,
    int adoptedStages) {
  /**
   * What later steps are held to.
   *
   * @param scratchLimit null where each member's free disk decides
   */
  record Terms(boolean isBudgeted, @Nullable Long scratchLimit) {}

  static Order adding(Terms terms, List<Channel> channels) {
    byte[] plans = PlanCodec.write(channels.stream().map(Channel::plan).toList());
    return new Order(
        terms, channels.stream().map(Channel::header).toList(), plans, Set.of(), null, 0);
  }

  static Order dropping(Terms terms, Set<Long> channels) {
    return new Order(terms, List.of(), new byte[0], channels, null, 0);
  }

  static Order adopting(Terms terms, UUID lane, int stages) {
    return new Order(terms, List.of(), new byte[0], Set.of(), lane, stages);
  }

  List<Channel> addedChannels() {
    return added.isEmpty()
        ? List.of()
        : Streams.zip(added.stream(), PlanCodec.read(plans).stream(), Channel::new).toList();
  }
}
