package io.serai.warehouse.sink;

import static java.util.Objects.requireNonNull;

import io.serai.catalog.Attribute;
import io.serai.catalog.Catalog;
import io.serai.catalog.MirroredTable;
import io.serai.catalog.Relation;
import io.serai.catalog.Sink;
import io.serai.catalog.StarLayout;
import io.serai.catalog.Subject;
import io.serai.catalog.View;
import io.serai.core.error.Problem;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.sink.Shape;
import io.serai.maintenance.Reading;
import io.serai.maintenance.view.ViewStatus;
import io.serai.sql.bind.Binder;
import io.serai.sql.planner.Planner;
import io.serai.sql.syntax.Quoting;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one catalog says of a sink.
 *
 * @param trustsKey whether the view's query proves the key unique
 * @param hold why nothing may be delivered, whatever the view holds
 */
record Outline(
    Catalog catalog, Sink sink, View view, Shape shape, boolean trustsKey, @Nullable Hold hold) {

  /** A state in which a sink waits, and its cause unless that passes by itself. */
  record Hold(SinkState state, @Nullable Problem cause) {}

  static Outline of(Catalog catalog, Sink sink) {
    View view = (View) requireNonNull(catalog.relation(sink.view()));
    List<Shape.Field> fields =
        view.columns().stream()
            .map(it -> new Shape.Field(it.number(), it.name(), it.type()))
            .toList();
    List<Integer> own = ownKey(catalog, view);
    List<Integer> numbers = fields.stream().map(Shape.Field::number).toList();
    List<Integer> key =
        sink.key() == null ? own : sink.key().stream().map(numbers::indexOf).toList();
    List<Integer> proven = view.isStartable() ? provenKey(catalog, view) : own;
    boolean trustsKey = key.isEmpty() || (!proven.isEmpty() && key.containsAll(proven));
    Shape shape = new Shape(fields, key);
    return new Outline(catalog, sink, view, shape, trustsKey, holdOf(catalog, sink, view, key));
  }

  /** Why the view's rows may not be delivered as they are in a reading; null if they may. */
  @Nullable Hold holdIn(Reading reading) {
    if (hold != null) {
      return hold;
    }
    ViewStatus status = reading.view(view.id());
    if (status.problem() != null) {
      return new Hold(SinkState.HELD, status.problem());
    }
    if (status.state() == ViewStatus.State.CURRENT) {
      return null;
    }
    for (Relation input : catalog.upstream(List.of(view))) {
      if (input instanceof View below && below.isMaintained()) {
        ViewStatus its = reading.view(below.id());
        if (its.state() == ViewStatus.State.PAUSED) {
          return held(
              "materialized view \"" + below.qualifiedName() + "\" is paused",
              "Resume it with the resume operation of its JMX bean.");
        }
        if (its.problem() != null) {
          return new Hold(SinkState.HELD, its.problem());
        }
      }
    }
    return new Hold(SinkState.WAITING, null);
  }

  /** The source tables behind a sink's view. */
  static List<MirroredTable> mirrors(Catalog catalog, Sink sink) {
    return catalog.upstream(Stream.ofNullable(catalog.relation(sink.view())).toList()).stream()
        .filter(MirroredTable.class::isInstance)
        .map(MirroredTable.class::cast)
        .toList();
  }

  private static @Nullable Hold holdOf(Catalog catalog, Sink sink, View view, List<Integer> key) {
    if (view.suspension() != null) {
      return new Hold(SinkState.HELD, view.suspension());
    }
    for (Attribute column : view.columns()) {
      Subject gone = view.lost().get(column.number());
      if (gone != null) {
        return new Hold(
            SinkState.PAUSED,
            SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE
                .error(gone.noticeFor(column.name()))
                .hint(
                    "Find the change in SHOW CHANGES, and answer it with RESOLVE CHANGE. AS VOID"
                        + " lets the NULLs overwrite the target's values.")
                .problem());
      }
    }
    if (key.contains(-1)) {
      return held(
          "a column of its key has left materialized view \"" + view.qualifiedName() + '"',
          "Name another key with ALTER SINK " + Quoting.name(sink.name()) + " SET (key = …).");
    }
    Hold hold = null;
    for (MirroredTable table : mirrors(catalog, sink)) {
      if (table.unreadable() != null) {
        return new Hold(SinkState.HELD, table.unreadable());
      }
      if (!table.loaded()) {
        hold = new Hold(SinkState.WAITING, null);
      }
    }
    return hold;
  }

  private static Hold held(String cause, String remedy) {
    return new Hold(
        SinkState.HELD,
        SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE.error(cause).hint(remedy).problem());
  }

  private static List<Integer> ownKey(Catalog catalog, View view) {
    if (view.isStartable() && view.isMaintained()) {
      return StarLayout.factKey(view, catalog).stream().map(view.columns()::indexOf).toList();
    }
    return provenKey(catalog, view);
  }

  /** A view that cannot be bound has no key, and its status says why it has no rows either. */
  private static List<Integer> provenKey(Catalog catalog, View view) {
    try {
      return view.isMaintained() ? Planner.keyOf(Binder.definition(catalog, view)) : List.of();
    } catch (SeraiException unbound) {
      return List.of();
    }
  }
}
