package io.serai.modeling.vault.export;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.serai.catalog.Attribute;
import io.serai.catalog.VaultTable;
import io.serai.catalog.vault.Blueprint;
import io.serai.core.error.SqlState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A vault's table under the names that it has in another database.
 *
 * @param sql its name there, qualified and quoted
 * @param columnNames by the names here, and quoted
 */
record OutsideTable(
    VaultTable table, List<Attribute> key, String sql, Map<String, String> columnNames) {
  /** By their ids, each after its parents. A null schema leaves the names unqualified. */
  static Map<Long, OutsideTable> of(Blueprint blueprint, Dialect dialect, @Nullable String schema) {
    List<VaultTable> tables = blueprint.tables();
    String prefix = schema == null ? "" : dialect.quote(dialect.admit(schema)) + ".";
    Map<String, String> names =
        names(tables.stream().map(VaultTable::name).toList(), dialect, Set.of());
    Map<Long, OutsideTable> all = new LinkedHashMap<>();
    for (VaultTable table : tables) {
      List<String> columns = table.columns().stream().map(Attribute::name).toList();
      if (columns.size() > dialect.maxColumns()) {
        throw SqlState.TOO_MANY_COLUMNS
            .error(
                "%s has %d columns, and %s allows %d"
                    .formatted(table.name(), columns.size(), dialect.title(), dialect.maxColumns()))
            .hint("Split the satellite.");
      }
      all.put(
          table.id(),
          new OutsideTable(
              table,
              blueprint.key(table),
              prefix + names.get(table.name()),
              names(columns, dialect, dialect.systemColumns())));
    }
    return all;
  }

  String name(Attribute column) {
    return requireNonNull(columnNames.get(column.name()));
  }

  String list(List<Attribute> columns) {
    return columns.stream().map(this::name).collect(joining(", "));
  }

  /** The one column, if it has it. */
  List<Attribute> hashKey() {
    return table.columns().stream().filter(it -> it.id() == VaultTable.HASH_KEY).toList();
  }

  /** The columns by which later rows come after earlier ones. */
  List<Attribute> loadOrder() {
    return Stream.concat(Stream.of(table.column(VaultTable.LOAD_TS)), hashKey().stream()).toList();
  }

  /** Those that clash get a number, after all the others have taken their own names. */
  private static Map<String, String> names(List<String> wanted, Dialect dialect, Set<String> used) {
    Set<String> taken = new HashSet<>(used);
    Map<String, String> names = new HashMap<>();
    List<String> clashing = new ArrayList<>();
    for (String name : wanted) {
      String admitted = dialect.admit(name);
      if (taken.add(dialect.identity(admitted))) {
        names.put(name, dialect.quote(admitted));
      } else {
        clashing.add(name);
      }
    }
    for (String name : clashing) {
      int number = 2;
      while (!taken.add(dialect.identity(dialect.admit(name) + "_" + number))) {
        number++;
      }
      names.put(name, dialect.quote(dialect.admit(name) + "_" + number));
    }
    return names;
  }
}
