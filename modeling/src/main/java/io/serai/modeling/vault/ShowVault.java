package io.serai.modeling.vault;

import static java.util.stream.Collectors.joining;

import io.serai.catalog.Attribute;
import io.serai.catalog.Catalog;
import io.serai.catalog.Relation;
import io.serai.catalog.VaultTable;
import io.serai.catalog.vault.Mapping;
import io.serai.catalog.vault.Vault;
import io.serai.core.type.Type;
import io.serai.sql.syntax.Quoting;
import io.serai.sql.syntax.VaultStatement;
import io.serai.warehouse.ResultColumn;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Listing;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** SHOW VAULT: its tables and views. It counts committed rows, and waits for nothing. */
final class ShowVault implements Listing<VaultStatement.Show> {
  @Override
  public List<ResultColumn> columns(VaultStatement.Show show) {
    return List.of(
        ResultColumn.text("kind"),
        ResultColumn.text("name"),
        ResultColumn.text("source"),
        ResultColumn.text("columns"),
        new ResultColumn("rows", Type.BIGINT));
  }

  @Override
  public void list(VaultStatement.Show show, Execution execution, Rows out) {
    Catalog catalog = execution.catalog();
    Vault vault = catalog.vaults().require(show.name().text());
    Map<Long, Set<String>> sources = sources(catalog, vault);
    for (Relation relation : catalog.requireSchema(vault.name()).relations()) {
      if (relation instanceof VaultTable table) {
        Set<String> from = sources.get(table.id());
        out.add(
            table.role().noun(),
            table.name(),
            from == null ? null : String.join(", ", from),
            names(table.payload()),
            execution.transaction().storedRows(table));
      } else {
        out.add(relation.kind(), relation.name(), null, names(relation.columns()), null);
      }
    }
  }

  static String names(List<Attribute> columns) {
    return columns.stream().map(it -> Quoting.name(it.name())).collect(joining(", "));
  }

  /** By the id of a vault's table, the tables that it was made for. */
  private static Map<Long, Set<String>> sources(Catalog catalog, Vault vault) {
    Map<Long, Set<String>> sources = new HashMap<>();
    for (Mapping mapping : vault.mappings()) {
      Relation source = catalog.relation(mapping.source());
      if (source != null) {
        List<Long> tables = new ArrayList<>(List.of(mapping.target(), mapping.tracking()));
        mapping.satellites().forEach(it -> tables.add(it.table()));
        mapping.references().forEach(it -> tables.addAll(List.of(it.link(), it.tracking())));
        tables.forEach(
            id ->
                sources
                    .computeIfAbsent(id, unused -> new LinkedHashSet<>())
                    .add(source.qualifiedName()));
      }
    }
    return sources;
  }
}
