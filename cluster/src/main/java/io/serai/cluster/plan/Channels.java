package io.serai.cluster.plan;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.serai.core.table.Selection;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.plan.PlanNodes;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;

/**
 * Numbers channels, so that equal ones of different views are one: their rows cross the network
 * once, and the members share what they build on them. Any thread may use it.
 */
public final class Channels {
  private final AtomicLong lastId = new AtomicLong();
  private final Cache<List<?>, Channel> inUse = Caffeine.newBuilder().weakValues().build();

  /**
   * The channels of a view's plan, each after those that it reads. The last has the view's rows.
   */
  public List<Channel> cut(PlanNode plan, int members) {
    return new Cutter(this, members).cut(plan);
  }

  Channel shared(PlanNode plan, int stage, int member, Route route, int toStage) {
    return inUse.get(
        List.of(outline(plan), stage, member, route, toStage),
        key -> unshared(plan, stage, member, route, toStage));
  }

  Channel unshared(PlanNode plan, int stage, int member, Route route, int toStage) {
    return new Channel(
        new Channel.Header(lastId.incrementAndGet(), stage, member, route, toStage), plan);
  }

  /** Equal for fragments that give the same rows. A scan's hints make no difference to those. */
  static List<?> outline(PlanNode fragment) {
    return PlanNodes.outline(
        PlanNodes.rewrite(
            fragment,
            (node, below) ->
                node instanceof PlanNode.Scan scan
                    ? new PlanNode.Scan(
                        scan.relation(), Selection.of(scan.selection().columnIds()), scan.types())
                    : node.with(below, UnaryOperator.identity())));
  }
}
