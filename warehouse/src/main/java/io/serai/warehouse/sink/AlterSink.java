package io.serai.warehouse.sink;

import static java.util.Objects.requireNonNullElse;

import io.serai.catalog.Catalog;
import io.serai.catalog.Sink;
import io.serai.catalog.Sinks;
import io.serai.core.error.SqlState;
import io.serai.sql.syntax.Statement;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.engine.Cancellation;
import io.serai.warehouse.engine.Engine;
import io.serai.warehouse.statement.Execution;
import java.util.List;

/** ALTER SINK, in all its forms. None can be rolled back. */
record AlterSink(SinkLinks links) {
  private static final CommandTag ALTERED = CommandTag.of("ALTER SINK");

  CommandTag run(Statement.AlterSink alter, Execution execution) {
    begin(execution);
    SinkLink link = links.require(alter.sink().text());
    Cancellation cancellation = execution.cancellation();
    switch (alter.action()) {
      case PAUSE -> link.pause(cancellation);
      case RESUME -> resume(link, execution);
      case SET -> link.alter(sink -> set(sink, alter.options(), execution.engine()), cancellation);
      case RELOAD -> {
        link.reload(cancellation);
        new CatchUp(link, execution).await();
      }
    }
    return ALTERED;
  }

  CommandTag rename(Statement.Rename rename, Execution execution) {
    begin(execution);
    SinkLink link = links.find(rename.name().name());
    if (link == null) {
      execution.skipOrThrow(rename.ifExists(), Sinks.missing(rename.name().name()));
    } else {
      link.alter(sink -> sink.withName(rename.newName().text()), execution.cancellation());
    }
    return ALTERED;
  }

  private static void begin(Execution execution) {
    execution.requireWritable(ALTERED.command());
    execution.standAlone(ALTERED.command());
  }

  private static void resume(SinkLink link, Execution execution) {
    link.resume(execution.cancellation());
    Outline.Hold hold = Outline.of(execution.catalog(), link.sink()).hold();
    if (hold != null && hold.cause() != null) {
      execution.notice(
          SqlState.WARNING
              .error("sink \"" + link.sink().name() + "\" still waits: " + hold.cause().message())
              .hint(requireNonNullElse(hold.cause().hint(), "It goes on once that is mended."))
              .problem());
    }
  }

  private static Sink set(Sink sink, List<Statement.Option> options, Engine engine) {
    Catalog catalog = engine.catalog();
    if (catalog.sinks().withId(sink.id()) == null) {
      throw Sinks.missing(sink.name());
    }
    Sink changed = SinkOptions.set(sink, options, catalog);
    if (!options.stream().allMatch(it -> SinkOptions.OWN.contains(it.name().text()))) {
      SinkOptions.connector(changed, engine).attach(Outline.of(catalog, changed).shape());
    }
    return SinkOptions.stored(changed);
  }
}
