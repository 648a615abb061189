package io.serai.warehouse.repository;

import io.serai.catalog.VaultTable;
import io.serai.catalog.repository.Topic;
import io.serai.catalog.repository.Topic.Line;
import io.serai.catalog.vault.Blueprint;
import io.serai.catalog.vault.Vault;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The rows that describe one Data Vault: its model, and the process that loads it. */
final class VaultLines {
  private VaultLines() {}

  static List<Line> of(Blueprint blueprint) {
    Vault vault = blueprint.vault();
    List<Line> lines = new ArrayList<>();
    lines.add(
        Topic.VAULT.line(
            vault.name(),
            String.join(", ", vault.from()),
            vault.hashing().convention().name().toLowerCase(Locale.ROOT),
            vault.hashing().algorithm().name().toLowerCase(Locale.ROOT),
            vault.version(),
            vault.failure() != null ? "failed" : "running",
            vault.failure() == null ? null : vault.failure().message(),
            vault.id()));
    ProcessLines process = new ProcessLines(vault.id(), vault.name(), "vault", null);
    List<VaultTable> tables = blueprint.tables();
    for (VaultTable table : tables) {
      String name = table.qualifiedName();
      process.to(table.kind(), name);
      lines.add(Topic.VAULT_TABLE.line(vault.name(), name, table.role().noun(), table.id()));
      int position = 0;
      for (Blueprint.Parent parent : blueprint.parents(table)) {
        lines.add(
            Topic.VAULT_REFERENCE.line(
                vault.name(),
                name,
                ++position,
                parent.column().name(),
                parent.table().qualifiedName()));
      }
    }
    tables.stream()
        .flatMap(it -> blueprint.sources(it).stream())
        .distinct()
        .forEach(it -> process.from(it.kind(), it.qualifiedName()));
    lines.addAll(process.lines());
    return lines;
  }
}
