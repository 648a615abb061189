package io.serai.modeling.vault;

import static java.util.stream.Collectors.joining;

import io.serai.catalog.Catalog;
import io.serai.catalog.Relation;
import io.serai.catalog.Vaults;
import io.serai.catalog.View;
import io.serai.catalog.vault.Vault;
import io.serai.sql.syntax.QualifiedName;
import io.serai.sql.syntax.Statement;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.engine.CatalogUpdate;
import io.serai.warehouse.schema.Drops;
import io.serai.warehouse.schema.PathwayDrops;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Handler;
import java.util.ArrayList;
import java.util.List;

/** DROP VAULT, the one statement that removes a vault's history. */
final class DropVault implements Handler<Statement.Drop> {
  private static final String COMMAND = "DROP VAULT";

  @Override
  public CommandTag run(Statement.Drop drop, Execution execution) {
    execution.requireWritable(COMMAND);
    execution.standAlone(COMMAND);
    Catalog before = execution.catalog();
    List<String> names = new ArrayList<>();
    for (String name : drop.names().stream().map(QualifiedName::name).distinct().toList()) {
      if (before.vaults().named(name) == null) {
        execution.skipOrThrow(drop.ifExists(), Vaults.missing(name));
      } else {
        names.add(name);
      }
    }
    if (!names.isEmpty()) {
      CatalogUpdate update = execution.engine().update(now -> without(now, names, drop.cascade()));
      update.prepare();
      execution.engine().commit(update);
      List<View> readers = readers(before, names);
      Drops.announce(readers, execution);
      Drops.announceSinks(before, readers, execution);
    }
    return CommandTag.of(COMMAND);
  }

  private static Catalog without(Catalog catalog, List<String> names, boolean cascade) {
    List<Vault> vaults = names.stream().map(catalog.vaults()::require).toList();
    String what = vaults.stream().map(Vault::toString).collect(joining(", "));
    Catalog result = catalog;
    for (String name : names) {
      result = PathwayDrops.without(result, what, name, cascade);
    }
    List<View> readers = readers(result, names);
    if (!cascade && !readers.isEmpty()) {
      throw Catalog.stillNeeded(
          what, readers.stream().map(it -> it.kind() + " " + it.qualifiedName()).toList());
    }
    result = Drops.without(result, what, readers, true);
    for (Vault vault : vaults) {
      result = result.withoutVault(vault);
    }
    return result;
  }

  /** The views outside the vaults that use anything in them. */
  private static List<View> readers(Catalog catalog, List<String> vaults) {
    List<Relation> contents =
        vaults.stream().flatMap(name -> catalog.requireSchema(name).relations().stream()).toList();
    return catalog.dependents(contents);
  }
}
