package io.serai.warehouse.keep;

import io.serai.catalog.Catalog;
import io.serai.catalog.MirroredTable;
import io.serai.catalog.Relation;
import io.serai.catalog.View;
import io.serai.core.error.Problem;
import io.serai.core.error.SqlState;
import io.serai.core.remote.Keep;
import io.serai.maintenance.Reading;
import io.serai.maintenance.view.ViewStatus;
import io.serai.maintenance.view.ViewStatus.State;
import io.serai.warehouse.engine.Cancellation;
import io.serai.warehouse.engine.Engine;
import io.serai.warehouse.source.Link;
import io.serai.warehouse.source.Sources;
import io.serai.warehouse.statement.Execution;
import java.util.List;
import java.util.Set;

/** SYNC's wait for the views that get their rows from sources that are not copied. */
public final class SyncViews {
  private final Execution execution;
  private final Engine engine;
  private final Sources sources;
  private final Patience patience = new Patience();

  public SyncViews(Sources sources, Execution execution) {
    this.execution = execution;
    this.engine = execution.engine();
    this.sources = sources;
  }

  /** Returns once the views of these sources show all that is visible now, or cannot. */
  public void await(Set<Long> sourceIds) {
    Catalog catalog = engine.catalog();
    if (!Unkept.isAnyIn(catalog)) {
      return;
    }
    long target;
    try (Reading reading = engine.maintainer().read()) {
      target = reading.timestamp();
    }
    for (View view : catalog.views()) {
      if (view.isMaintained()
          && !Unkept.behind(view, catalog).isEmpty()
          && reads(view, sourceIds, catalog)) {
        await(view.id(), target);
      }
    }
    execution.cancellation().await(sources.refills().written());
  }

  private void await(long view, long target) {
    for (long seen = Long.MIN_VALUE; ; ) {
      try (Reading reading = engine.maintainer().readAfter(seen, Cancellation.POLL)) {
        ViewStatus status = reading.view(view);
        if ((status.state() == State.CURRENT && status.frontier() >= target)
            || isStuck(view, reading)) {
          return;
        }
        seen = reading.timestamp();
      }
      execution.cancellation().check();
    }
  }

  private boolean isStuck(long id, Reading reading) {
    Catalog catalog = engine.catalogOf(reading.snapshot());
    if (!(catalog.relation(id) instanceof View view)
        || catalog.upstream(List.of(view)).stream().anyMatch(it -> hasStopped(it, reading))) {
      return true;
    }
    Problem cause = patience.lasting(id, reading.view(id));
    if (cause != null) {
      execution.warn(SqlState.WARNING, Patience.error(view, cause).problem().message());
    }
    return cause != null;
  }

  private boolean hasStopped(Relation input, Reading reading) {
    if (input instanceof MirroredTable table) {
      Link link = sources.link(table.source());
      boolean isNeeded = !table.loaded() || (link != null && link.source().keep() != Keep.COPY);
      return table.unreadable() != null || (isNeeded && (link == null || link.status().isDown()));
    }
    State state = reading.view(input.id()).state();
    return input instanceof View view
        && view.materialized()
        && !engine.viewPlans().isHeld(view)
        && (state == State.PAUSED || state == State.FAILED || state == State.SUSPENDED);
  }

  private static boolean reads(View view, Set<Long> sourceIds, Catalog catalog) {
    return catalog.upstream(List.of(view)).stream()
        .anyMatch(it -> it instanceof MirroredTable table && sourceIds.contains(table.source()));
  }
}
