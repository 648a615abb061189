package io.serai.warehouse.subscribe;

import io.serai.catalog.Attribute;
import io.serai.catalog.View;
import io.serai.maintenance.FollowedView;
import io.serai.storage.Contents;
import io.serai.warehouse.engine.Engine;
import java.util.List;

/** Names count as well as types: two columns of one type may have changed places. */
public record SubscribedView(Engine engine, long id, List<Attribute> columns)
    implements FollowedView {
  public static SubscribedView of(View view, Engine engine) {
    return new SubscribedView(engine, view.id(), view.columns());
  }

  @Override
  public boolean keepsItsColumnsIn(Contents contents) {
    return engine.catalogOf(contents).relation(id) instanceof View view
        && view.columns().equals(columns);
  }
}
