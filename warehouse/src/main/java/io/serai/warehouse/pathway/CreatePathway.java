package io.serai.warehouse.pathway;

import io.serai.catalog.Catalog;
import io.serai.catalog.Pathways;
import io.serai.catalog.StoredPathway;
import io.serai.core.error.SqlState;
import io.serai.pathways.Pathway;
import io.serai.pathways.integration.Integration;
import io.serai.pathways.script.Script;
import io.serai.pathways.script.ScriptParser;
import io.serai.sql.syntax.Name;
import io.serai.sql.syntax.PathwayStatement;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.engine.ViewOptions;
import io.serai.warehouse.schema.Schemas;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Handler;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongSupplier;

/** CREATE PATHWAY. Its tables fill in the background, from its commit on. */
final class CreatePathway implements Handler<PathwayStatement.CreatePathway> {
  private static final String COMMAND = "CREATE PATHWAY";

  @Override
  public CommandTag run(PathwayStatement.CreatePathway create, Execution execution) {
    execution.requireWritable(COMMAND);
    String name = create.name().text();
    if (execution.catalog().pathways().named(name) != null) {
      execution.skipOrThrow(create.ifNotExists(), Pathways.taken(name));
      return CommandTag.of(COMMAND);
    }
    Map<String, String> options = ViewOptions.checkedForPathway(create.options());
    Script script = ScriptParser.script(create.steps().text(), create.steps().position());
    ZoneId zone = execution.settings().current().zone();
    Definitions.define(
        execution,
        (draft, ids) -> draft.with(created(draft.catalog(), create, script, zone, options, ids)));
    return CommandTag.of(COMMAND);
  }

  private static Catalog created(
      Catalog before,
      PathwayStatement.CreatePathway create,
      Script script,
      ZoneId zone,
      Map<String, String> options,
      LongSupplier newIds) {
    String target = create.target().text();
    requireSources(before, create.sources());
    Script.blaming(create.target().position(), () -> requireTarget(before, create));
    boolean makesTarget = before.schema(target) == null;
    Catalog catalog = makesTarget ? before.withSchema(target) : before;
    Integration sources =
        new Integration(
            create.sources().stream().map(it -> SourceSchemas.branch(catalog, it.text())).toList(),
            Pathway.IDENTITY);
    Integration integration = sources.then(script, SourceSchemas.unfolder(catalog, sources)::check);
    StoredPathway pathway =
        new StoredPathway(
                newIds.getAsLong(),
                create.name().text(),
                target,
                makesTarget,
                zone,
                options,
                integration,
                List.of(),
                List.of())
            .with(integration, COMMAND);
    TargetViews tables = new TargetViews(catalog, pathway, Map.of(), newIds);
    return PathwayEvolution.follow(tables.unfoldAll(), newIds).evolved().catalog();
  }

  private static void requireSources(Catalog catalog, List<Name> sources) {
    Set<String> seen = new HashSet<>();
    for (Name source : sources) {
      Script.blaming(
          source.position(),
          () -> {
            Schemas.requireUnreserved(source.text());
            return catalog.requireSchema(source.text());
          });
      if (!seen.add(source.text())) {
        throw SqlState.DUPLICATE_OBJECT
            .error("source \"" + source + "\" specified more than once")
            .at(source.position());
      }
    }
  }

  private static String requireTarget(Catalog catalog, PathwayStatement.CreatePathway create) {
    String target = create.target().text();
    Schemas.requireUnreserved(target);
    boolean isVault = catalog.vaults().named(target) != null;
    if (isVault || catalog.source(target) != null) {
      throw SqlState.WRONG_OBJECT_TYPE
          .error("schema \"" + target + "\" belongs to a " + (isVault ? "vault" : "source"))
          .hint("Name a new schema, or a local one.");
    }
    Pathways pathways = catalog.pathways();
    StoredPathway rival = pathways.leadingTo(target);
    if (rival != null) {
      throw SqlState.OBJECT_IN_USE
          .error("schema \"" + target + "\" is already the target of " + rival)
          .hint("Name another schema, or use ALTER PATHWAY … EVOLVE TARGET.");
    }
    Set<String> downstream = new HashSet<>(Set.of(target));
    pathways.leadingFrom(target).forEach(it -> downstream.add(it.target()));
    pathways.after(pathways.leadingFrom(target)).forEach(it -> downstream.add(it.target()));
    if (create.sources().stream().anyMatch(it -> downstream.contains(it.text()))) {
      throw SqlState.INVALID_OBJECT_DEFINITION.error(
          "schema \"" + target + "\" would be a source of itself");
    }
    return target;
  }
}
