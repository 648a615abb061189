package io.serai.modeling.vault.export;

import static java.util.Objects.requireNonNull;

import io.serai.catalog.Attribute;
import io.serai.catalog.VaultTable;
import io.serai.catalog.vault.Blueprint;
import io.serai.catalog.vault.Hashing;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The script that makes a vault's tables in another database. */
final class Ddl {
  private final Blueprint blueprint;
  private final Dialect dialect;
  private final Map<Long, OutsideTable> tables;

  private Ddl(Blueprint blueprint, Dialect dialect, @Nullable String schema) {
    this.blueprint = blueprint;
    this.dialect = dialect;
    this.tables = OutsideTable.of(blueprint, dialect, schema);
  }

  static String of(Blueprint blueprint, Dialect dialect, @Nullable String schema) {
    Ddl ddl = new Ddl(blueprint, dialect, schema);
    List<String> statements = new ArrayList<>();
    if (schema != null) {
      statements.addAll(dialect.before(dialect.quote(dialect.admit(schema))));
    }
    for (OutsideTable table : ddl.tables.values()) {
      statements.add(ddl.create(table));
      statements.addAll(dialect.after(table));
    }
    return "-- A Data Vault for %s, from version %d of its model in Serai.\n\n%s;\n"
        .formatted(dialect.title(), blueprint.vault().version(), String.join(";\n\n", statements));
  }

  private String create(OutsideTable outside) {
    List<Blueprint.Parent> parents = blueprint.parents(outside.table());
    List<String> lines = new ArrayList<>();
    for (Attribute column : outside.table().columns()) {
      boolean isKey = outside.key().contains(column);
      boolean isHash =
          column.id() == VaultTable.HASH_KEY
              || column.id() == VaultTable.HASHDIFF
              || parents.stream().anyMatch(it -> it.column().equals(column));
      lines.add(
          outside.name(column)
              + " "
              + (isHash ? dialect.hashType(digits()) : dialect.declare(column.type(), isKey))
              + (isKey || isHash || column.notNull() ? " NOT NULL" : ""));
    }
    if (!outside.key().isEmpty()) {
      lines.add("PRIMARY KEY (" + outside.list(outside.key()) + ")");
    }
    for (Blueprint.Parent parent : parents) {
      OutsideTable other = requireNonNull(tables.get(parent.table().id()));
      lines.add(
          "FOREIGN KEY (%s) %s %s (%s)"
              .formatted(
                  outside.name(parent.column()),
                  dialect.references(),
                  other.sql(),
                  other.list(other.hashKey())));
    }
    return "%s %s (\n  %s\n)%s"
        .formatted(
            dialect.createTable(),
            outside.sql(),
            String.join(",\n  ", lines),
            dialect.placement(outside));
  }

  private int digits() {
    return blueprint.vault().hashing().algorithm() == Hashing.Algorithm.MD5 ? 32 : 64;
  }
}
