package io.serai.cluster.exchange;

import com.google.common.collect.Maps;
import com.google.common.collect.Ordering;
import io.serai.cluster.plan.Channel;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.spool.BatchBytes;
import io.serai.core.type.Type;
import io.serai.maintenance.dataflow.Dataflow;
import io.serai.maintenance.dataflow.Feed;
import io.serai.maintenance.dataflow.FellBehind;
import io.serai.maintenance.dataflow.Limit;
import io.serai.maintenance.dataflow.Output;
import io.serai.maintenance.state.StateStore;
import io.serai.sql.plan.PlanNodes;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The fragments that one member runs at one stage of a lane. They share a {@link Dataflow}, and so
 * their equal operators and indexes, as the views of a single node do.
 */
final class Fragments implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Fragments.class);

  private final int member;
  private final int members;
  private final Consumer<Parcel> outlet;
  private final Dataflow dataflow;
  private final Map<Long, Fragment> byChannel = new HashMap<>();
  private final Map<Long, List<Type>> inputTypes = new HashMap<>();

  /** The inputs that this step has changed. */
  private final Set<Long> changed = new HashSet<>();

  private final class Fragment {
    final Channel channel;
    final Set<Long> inputs;
    final Output output;
    Fragments owner = Fragments.this;
    @Nullable Status told;

    Fragment(Channel channel) {
      this.channel = channel;
      this.inputs = PlanNodes.relations(channel.fragment());
      this.output =
          dataflow.addEndingIn(
              channel.fragment(), state -> new Router(channel, member, members, state, this::send));
    }

    private void send(Parcel parcel) {
      owner.outlet.accept(parcel);
    }
  }

  Fragments(int member, int members, StateStore state, Consumer<Parcel> outlet) {
    this.member = member;
    this.members = members;
    this.outlet = outlet;
    this.dataflow = new Dataflow(state);
  }

  /** Adds a fragment before the first step. */
  void add(Channel channel) {
    byChannel.put(channel.id(), new Fragment(channel));
    PlanNodes.scans(channel.fragment()).forEach(it -> inputTypes.put(it.relation(), it.types()));
  }

  void drop(Set<Long> channels) {
    if (channels.isEmpty()) {
      return;
    }
    Map<Long, Fragment> dropped = Maps.filterKeys(byChannel, channels::contains);
    dataflow.removeAll(dropped.values().stream().map(fragment -> fragment.output).toList());
    dropped.clear();
    Set<Long> read = new HashSet<>();
    byChannel.values().forEach(fragment -> read.addAll(fragment.inputs));
    inputTypes.keySet().retainAll(read);
  }

  /** Takes over the fragments of another lane, which has been given the same input up to now. */
  void adopt(Fragments other) {
    if (other.byChannel.isEmpty()) {
      return;
    }
    dataflow.adopt(other.dataflow, Ordering.allEqual());
    inputTypes.putAll(other.inputTypes);
    List<Output> twice = new ArrayList<>();
    for (Fragment fragment : other.byChannel.values()) {
      fragment.owner = this;
      if (byChannel.putIfAbsent(fragment.channel.id(), fragment) != null) {
        twice.add(fragment.output);
      }
    }
    dataflow.removeAll(twice);
    other.byChannel.clear();
  }

  /** Takes a whole step over tables, and returns the statuses that have changed. */
  List<Status> step(Feed feed, Limit limit) {
    dataflow.step(
        (relation, selection, sink) ->
            feed.read(
                relation,
                selection,
                rows -> {
                  changed.add(relation);
                  sink.accept(rows);
                }),
        limit);
    return news();
  }

  void startStep(Limit limit) {
    dataflow.startStep(limit);
  }

  /** Takes rows. Those of a fragment that could not be added have no reader. */
  void push(Parcel rows) {
    List<Type> types = inputTypes.get(rows.channel());
    if (types != null) {
      changed.add(rows.channel());
      dataflow.push(rows.channel(), BatchBytes.read(ByteBuffer.wrap(rows.bytes()), types));
    }
  }

  /** The statuses of those that have failed since they were last asked. */
  List<Status> newFailures() {
    return newsOf(fragment -> false);
  }

  /** Ends a step whose rows were pushed, and returns the statuses that have changed. */
  List<Status> finishStep() {
    dataflow.finishStep();
    return news();
  }

  @Override
  public void close() {
    byChannel.clear();
    dataflow.close();
  }

  /** A status carries no stack trace, so the member that met a fault logs it. */
  static void logIfUnexpected(Throwable failure) {
    if (!(failure instanceof FellBehind || failure instanceof CancellationException)
        && SeraiException.from(failure).state() == SqlState.INTERNAL_ERROR) {
      LOG.warn("A fragment of a view has failed", failure);
    }
  }

  private List<Status> news() {
    List<Status> news = newsOf(it -> it.told == null || !Collections.disjoint(changed, it.inputs));
    changed.clear();
    return news;
  }

  private List<Status> newsOf(Predicate<Fragment> mayHaveChanged) {
    List<Status> news = new ArrayList<>();
    for (Fragment fragment : byChannel.values()) {
      Throwable failure = fragment.output.failure();
      if (failure != null || mayHaveChanged.test(fragment)) {
        Status status = Status.of(fragment.channel.id(), fragment.output);
        if (!status.equals(fragment.told)) {
          fragment.told = status;
          news.add(status);
          if (failure != null) {
            logIfUnexpected(failure);
          }
        }
      }
    }
    return news;
  }
}
