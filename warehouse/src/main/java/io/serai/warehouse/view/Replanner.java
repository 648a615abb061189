package io.serai.warehouse.view;

import com.google.common.util.concurrent.Uninterruptibles;
import io.serai.catalog.Catalog;
import io.serai.catalog.View;
import io.serai.core.thread.Threads;
import io.serai.maintenance.Reading;
import io.serai.maintenance.timeline.Timeline;
import io.serai.maintenance.view.Successor;
import io.serai.maintenance.view.ViewStatus.State;
import io.serai.sql.plan.KeptTable;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.plan.PlanNodes;
import io.serai.sql.planner.share.Families;
import io.serai.storage.Contents;
import io.serai.warehouse.engine.Cancellation;
import io.serai.warehouse.engine.Engine;
import io.serai.warehouse.engine.NextPlan;
import io.serai.warehouse.engine.ViewPlan;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Plans a view again once its inputs are far from the sizes that it was planned for, once the other
 * views call for another way to share its joins, or once its cluster has other members.
 */
final class Replanner implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Replanner.class);

  /** A view that could not be moved rests for this long, and ten times what the attempt took. */
  private static final Duration REST = Duration.ofSeconds(10);

  private static final int RESTS_PER_ATTEMPT = 10;

  private final Engine engine;
  private final Cancellation stop = new Cancellation(Duration.ZERO);
  private final ScheduledExecutorService thread =
      Executors.newSingleThreadScheduledExecutor(Threads.named("replan"));
  private Map<ViewPlan, Drift> drifts = Map.of();

  /**
   * By view, what its families lacked when it was last planned for them: a failure is not repeated.
   */
  private final Map<Long, List<?>> attempted = new HashMap<>();

  /** By view, when it may next be moved to other members. */
  private final Map<Long, Instant> nextMoves = new HashMap<>();

  @SuppressWarnings("FutureReturnValueIgnored") // It fails only once the warehouse has stopped.
  Replanner(Engine engine) {
    this.engine = engine;
    thread.scheduleWithFixedDelay(this::checkAll, 1, 1, TimeUnit.SECONDS);
  }

  @Override
  public void close() {
    stop.cancel(Timeline.CLOSED);
    thread.shutdown();
    Uninterruptibles.awaitTerminationUninterruptibly(thread);
  }

  private void checkAll() {
    Map<ViewPlan, Drift> next = new HashMap<>();
    Families families = engine.viewPlans().families();
    for (View view : engine.catalog().views()) {
      ViewPlan running = engine.viewPlans().of(view);
      if (running != null && !view.isStartable()) {
        Drift drift = drifts.getOrDefault(running, new Drift(running.sizes()));
        next.put(running, drift);
        Instant start = Instant.now();
        try {
          if (isDue(view.id(), running, drift)
              || isMisfit(view.id(), running, families)
              || (engine.maintainer().isMisplaced(view.id())
                  && !nextMoves.containsKey(view.id()))) {
            replan(view.id(), running);
            families = engine.viewPlans().families();
          }
        } catch (RuntimeException | VirtualMachineError | AssertionError failure) {
          stop.check();
          LOG.warn("{} keeps its plan", view.qualifiedName(), failure);
          Duration took = Duration.between(start, Instant.now());
          nextMoves.put(view.id(), start.plus(REST).plus(took.multipliedBy(RESTS_PER_ATTEMPT)));
        }
      }
    }
    drifts = next;
    nextMoves.values().removeIf(Instant.now()::isAfter);
    attempted.keySet().removeIf(id -> engine.catalog().relation(id) == null);
  }

  private boolean isMisfit(long id, ViewPlan running, Families families) {
    List<?> unmet = families.unmet(running.plan().joins());
    if (unmet.isEmpty()) {
      attempted.remove(id);
      return false;
    }
    try (Reading reading = engine.maintainer().read()) {
      return reading.view(id).state() == State.CURRENT && !unmet.equals(attempted.put(id, unmet));
    }
  }

  private boolean isDue(long id, ViewPlan running, Drift drift) {
    stop.check();
    try (Reading reading = engine.maintainer().read()) {
      State state = reading.view(id).state();
      Contents now = reading.snapshot();
      Map<Long, Long> sizes =
          engine.profiles().sizes(running.sizes().keySet(), engine.catalogOf(now), now);
      return state != State.PAUSED && state != State.WAITING && drift.callsForPlanning(sizes);
    }
  }

  private void replan(long id, ViewPlan running) {
    // The definition that the running plan was made for is visible after this, if not before.
    stop.await(engine.maintainer().submit(changes -> {}));
    ViewPlan plan;
    State state;
    try (Reading reading = engine.maintainer().read()) {
      Catalog catalog = engine.catalogOf(reading.snapshot());
      if (!(catalog.relation(id) instanceof View view)) {
        return;
      }
      state = reading.view(id).state();
      plan = engine.viewPlans().plan(view, catalog, reading.snapshot());
    }
    boolean isMisplaced = engine.maintainer().isMisplaced(id);
    if (plan.keptIds().equals(running.keptIds())) {
      engine.profiles().storeGrowth(engine);
    } else if (isMisplaced) {
      plan = running;
    } else {
      // A better plan is no reason to read a source again.
      return;
    }
    PlanNode root = plan.plan().root();
    if (outline(plan).equals(outline(running)) && !isMisplaced) {
      engine.viewPlans().confirm(id, running, plan);
      return;
    }
    Successor successor =
        state == State.CURRENT ? engine.maintainer().buildBeside(id, root, stop::check) : null;
    try (NextPlan next = new NextPlan(plan, successor)) {
      stop.await(engine.maintainer().submit(engine.viewPlans().swap(id, running, next)));
    }
  }

  private static List<?> outline(ViewPlan plan) {
    return Stream.concat(
            Stream.of(plan.plan().root()), plan.plan().kept().stream().map(KeptTable::input))
        .map(PlanNodes::outline)
        .toList();
  }
}
