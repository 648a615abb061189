package io.serai.warehouse.sink;

import com.google.common.collect.Maps;
import io.serai.catalog.Catalog;
import io.serai.catalog.Relation;
import io.serai.catalog.Sink;
import io.serai.catalog.Sinks;
import io.serai.catalog.StarLayout;
import io.serai.catalog.View;
import io.serai.core.error.SqlState;
import io.serai.core.sink.SinkConnector;
import io.serai.core.sink.SinkType;
import io.serai.sql.syntax.Statement;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.engine.Engine;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Handler;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;

/** CREATE SINK. It returns once the target is claimed; the rows follow. */
record CreateSink(SinkLinks links) implements Handler<Statement.CreateSink> {
  private static final String COMMAND = "CREATE SINK";

  @Override
  public CommandTag run(Statement.CreateSink create, Execution execution) {
    execution.requireWritable(COMMAND);
    execution.standAlone(COMMAND);
    String name = create.name().text();
    Catalog catalog = execution.catalog();
    if (catalog.sinks().named(name) != null) {
      execution.skipOrThrow(create.ifNotExists(), Sinks.nameTaken(name));
      return CommandTag.of(COMMAND);
    }
    Sink sink = SinkOptions.set(bare(create, execution), create.options(), catalog);
    Engine engine = execution.engine();
    SinkConnector connector = SinkOptions.connector(sink, engine);
    Outline outline = Outline.of(catalog, sink);
    if (outline.hold() != null && outline.hold().cause() != null) {
      throw outline.hold().cause().toException();
    }
    links.retireDropped();
    connector.attach(outline.shape());
    Sink stored = SinkOptions.stored(sink);
    engine.changeCatalog(now -> now.withSink(stored));
    links.open(stored);
    engine.announceCatalog();
    return CommandTag.of(COMMAND);
  }

  /** With only the default options. */
  private static Sink bare(Statement.CreateSink create, Execution execution) {
    Relation from = execution.binder().relation(create.view());
    if (!(from instanceof View view && view.materialized())) {
      throw SqlState.WRONG_OBJECT_TYPE
          .error('"' + from.name() + "\" is not a materialized view")
          .hint("A sink reads a materialized view, which may be a plain SELECT * of this one.")
          .at(create.view().position());
    }
    String name = create.name().text();
    SinkType type = SinkOptions.type(create.type().text());
    long id = execution.engine().newId();
    // The random part keeps apart the sinks of two copies of one folder.
    String random = UUID.randomUUID().toString().substring(0, 8);
    String identity = execution.catalog().shortWarehouseId() + "_" + id + "_" + random;
    Map<String, String> defaults = new TreeMap<>(type.defaults(name, from.name()));
    defaults.putAll(
        Maps.filterKeys(
            StarLayout.of(view).options(),
            it -> view.isStartable() && type.columnOptions().contains(it)));
    return new Sink(id, name, from.id(), type.name(), defaults, null, identity, false);
  }
}
