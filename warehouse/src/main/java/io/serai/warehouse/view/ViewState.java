package io.serai.warehouse.view;

import io.serai.catalog.MirroredTable;
import io.serai.catalog.Relation;
import io.serai.catalog.View;
import io.serai.core.error.Problem;
import io.serai.maintenance.Reading;
import io.serai.maintenance.view.ViewStatus;
import io.serai.warehouse.engine.Engine;
import io.serai.warehouse.schema.Relations;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Where a materialized view stands, in the words of SHOW VIEWS and of its JMX bean.
 *
 * @param error what a read of it fails with, if anything
 */
public record ViewState(String name, @Nullable String error) {
  static final String SUSPENDED = "suspended";
  public static final ViewState CURRENT = new ViewState("current", null);
  public static final ViewState UNCOMMITTED = new ViewState("uncommitted", null);

  public static ViewState of(View view, Engine engine, Reading reading) {
    Problem unplanned = engine.viewPlans().problemOf(view);
    if (unplanned != null) {
      return new ViewState(view.suspension() == null ? "failed" : SUSPENDED, unplanned.message());
    }
    ViewStatus status = reading.view(view.id());
    String error = status.problem() == null ? null : status.problem().message();
    if (engine.viewPlans().isHeld(view)) {
      return new ViewState("waiting", error);
    }
    if (status.state() != ViewStatus.State.CURRENT) {
      return new ViewState(status.state().name().toLowerCase(Locale.ROOT).replace('_', ' '), error);
    }
    for (Relation input :
        Relations.upstream(engine.catalogOf(reading.snapshot()), List.of(view.id()))) {
      if (input instanceof MirroredTable mirror && mirror.unreadable() != null) {
        return new ViewState("error", mirror.unreadable().message());
      }
      if (input instanceof MirroredTable mirror && !mirror.loaded()) {
        return new ViewState("waiting", error);
      }
    }
    return error == null ? CURRENT : new ViewState("error", error);
  }
}
