package io.serai.cluster.exchange;

import com.google.common.collect.Iterables;
import io.serai.cluster.plan.Channel;
import io.serai.cluster.plan.Channels;
import io.serai.core.column.BatchSink;
import io.serai.maintenance.dataflow.Feed;
import io.serai.maintenance.dataflow.Flow;
import io.serai.maintenance.dataflow.Limit;
import io.serai.maintenance.dataflow.RunningPlan;
import io.serai.maintenance.state.StateStore;
import io.serai.sql.plan.PlanNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Views whose operators run on the members of a cluster. Those on the same members share a {@link
 * Lane}.
 *
 * <p>A view's change is known only at the end of a round, so a step takes a <i>wave</i> of rounds
 * for each level of views on views. The first brings the changes of tables, and each later one
 * those of the views that the wave before has completed.
 */
public final class SpreadFlow implements Flow {
  private final Supplier<Crew> crews;
  private final Channels channels;
  private final StateStore state;
  private final List<Lane> lanes = new ArrayList<>();

  /** Each after the views that it reads. */
  private final List<SpreadPlan> plans = new ArrayList<>();

  /** By view, the wave that brings its change. That of any other relation comes in wave 0. */
  private final Map<Long, Integer> waves = new HashMap<>();

  private int lastWave;

  public SpreadFlow(Supplier<Crew> crews, Channels channels, StateStore state) {
    this.crews = crews;
    this.channels = channels;
    this.state = state;
  }

  @Override
  public RunningPlan add(long view, PlanNode plan, BatchSink sink) {
    Crew crew = crews.get();
    List<Channel> cut = channels.cut(plan, crew.size());
    Lane lane = new Lane(crew, cut.get(cut.size() - 1).header().stage(), state);
    lanes.add(lane);
    SpreadPlan running = lane.begin(view, plan, cut, sink);
    plans.add(running);
    countWaves();
    return running;
  }

  @Override
  public void step(Feed feed, Limit limit) {
    for (int wave = 0; wave <= lastWave; wave++) {
      Feed part = partOf(feed, wave);
      lanes.forEach(lane -> lane.step(part, limit));
      for (SpreadPlan plan : plans) {
        if (waveOf(plan.view) == wave + 1) {
          plan.finish();
        }
      }
    }
  }

  @Override
  public void adopt(Flow flow, Comparator<RunningPlan> order) {
    SpreadFlow other = (SpreadFlow) flow;
    other.lanes.forEach(this::adopt);
    plans.addAll(other.plans);
    plans.sort(order);
    other.lanes.clear();
    other.plans.clear();
    countWaves();
  }

  @Override
  public void remove(RunningPlan running) {
    if (plans.remove(running)) {
      SpreadPlan plan = (SpreadPlan) running;
      Lane lane = plan.lane();
      lane.remove(plan);
      if (lane.isEmpty()) {
        lanes.remove(lane);
        lane.close();
      }
      countWaves();
    }
  }

  @Override
  public void close() {
    lanes.forEach(Lane::close);
    lanes.clear();
    plans.clear();
  }

  /** The lane with more stages goes on, so no job ever needs another graph. */
  private void adopt(Lane arriving) {
    Lane running = Iterables.find(lanes, lane -> lane.suits(arriving), null);
    if (running == null) {
      lanes.add(arriving);
    } else if (running.stages() >= arriving.stages()) {
      running.adopt(arriving);
    } else {
      arriving.adopt(running);
      lanes.set(lanes.indexOf(running), arriving);
    }
  }

  private void countWaves() {
    waves.clear();
    lastWave = 0;
    for (SpreadPlan plan : plans) {
      int last = plan.relations.stream().mapToInt(this::waveOf).max().orElse(0);
      waves.put(plan.view, last + 1);
      lastWave = Math.max(lastWave, last);
    }
  }

  private int waveOf(long relation) {
    return waves.getOrDefault(relation, 0);
  }

  private Feed partOf(Feed feed, int wave) {
    return (relation, selection, sink) -> {
      if (waveOf(relation) == wave) {
        feed.read(relation, selection, sink);
      }
    };
  }
}
