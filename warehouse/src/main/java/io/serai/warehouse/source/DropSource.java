package io.serai.warehouse.source;

import static java.util.Objects.requireNonNull;

import io.serai.catalog.Catalog;
import io.serai.catalog.Relation;
import io.serai.catalog.Source;
import io.serai.catalog.View;
import io.serai.core.error.Problem;
import io.serai.core.error.SqlState;
import io.serai.sql.evolution.Missing;
import io.serai.sql.syntax.QualifiedName;
import io.serai.sql.syntax.Quoting;
import io.serai.sql.syntax.Statement;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.schema.Drops;
import io.serai.warehouse.schema.PathwayDrops;
import io.serai.warehouse.schema.VaultDrops;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Handler;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** DROP SOURCE. It succeeds even if the source cannot be reached, and then warns. */
record DropSource(Sources sources) implements Handler<Statement.Drop> {
  private static final String COMMAND = "DROP SOURCE";

  @Override
  public CommandTag run(Statement.Drop drop, Execution execution) {
    execution.requireWritable(COMMAND);
    execution.standAlone(COMMAND);
    List<Link> links = new ArrayList<>();
    for (String name : drop.names().stream().map(QualifiedName::name).distinct().toList()) {
      Source source = execution.catalog().source(name);
      if (source == null) {
        execution.skipOrThrow(drop.ifExists(), Sources.missing(name));
      } else {
        // A trial, so that a refusal comes before any source is touched.
        withoutTables(execution.catalog(), source.id(), drop.cascade());
        links.add(sources.link(name, execution));
      }
    }
    links.forEach(link -> drop(link, drop.cascade(), execution));
    return CommandTag.of(COMMAND);
  }

  private void drop(Link link, boolean cascade, Execution execution) {
    Source source = link.source();
    Catalog before = execution.engine().catalog();
    List<View> dependents = dependents(before, source);
    Problem problem =
        link.drop(
            catalog -> withoutTables(catalog, source.id(), cascade), execution.cancellation());
    sources.cleanUpLater(link);
    Drops.announce(dependents, execution);
    Drops.announceSinks(before, dependents, execution);
    PathwayDrops.announce(before, source.name(), execution);
    VaultDrops.announce(before, source.name(), execution);
    link.leftover().ifPresent(execution::notice);
    if (problem != null) {
      execution.notice(leftBehind(source, link, problem));
    }
  }

  private Problem leftBehind(Source source, Link link, Problem cause) {
    String hint =
        sources.link(source.id()) == null
            ? "Remove by hand all that has " + source.identity() + " in its name there."
            : "Serai keeps trying, and lists it in SHOW SOURCES. To give up, run DROP SOURCE "
                + Quoting.name(link.source().name())
                + ".";
    return SqlState.WARNING
        .error("could not remove what Serai installed at source \"" + source.name() + "\"")
        .detail(cause.message())
        .hint(hint)
        .problem();
  }

  private static Catalog withoutTables(Catalog catalog, long id, boolean cascade) {
    Source source = requireNonNull(catalog.source(id));
    Catalog detached = VaultDrops.detached(catalog, source.toString(), source.name(), cascade);
    Catalog unused = PathwayDrops.without(detached, source.toString(), source.name(), cascade);
    List<View> dependents = dependents(unused, source);
    if (!cascade && !dependents.isEmpty()) {
      List<String> names =
          dependents.stream().map(it -> it.kind() + " " + it.qualifiedName()).toList();
      throw Catalog.stillNeeded(source.toString(), names);
    }
    List<Relation> doomed = new ArrayList<>(unused.tablesOf(source));
    doomed.addAll(dependents);
    return Drops.without(unused, source.toString(), doomed, true);
  }

  /** The views on the source's tables, also on those that have been dropped there. */
  private static List<View> dependents(Catalog catalog, Source source) {
    List<View> waiting = Missing.waitingForTablesIn(catalog, source.name());
    List<Relation> below = new ArrayList<>(catalog.tablesOf(source));
    below.addAll(waiting);
    return Stream.concat(waiting.stream(), catalog.dependents(below).stream()).distinct().toList();
  }
}
