package io.serai.modeling.vault.export.sheet;

import static java.util.Objects.requireNonNull;

import io.serai.catalog.Attribute;
import io.serai.catalog.Catalog;
import io.serai.catalog.Relation;
import io.serai.catalog.View;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;

/** The rows of a sheet that are about one source table. */
final class TableRows {
  private final Relation table;
  private final SheetRow first;
  private final Map<Attribute, SheetRow> columns = new HashMap<>();
  private final List<SheetRow> links = new ArrayList<>();
  private boolean isWhollyLeftOut;

  private TableRows(Relation table, SheetRow first) {
    this.table = table;
    this.first = first;
  }

  /** In the order of the sources' tables, whatever that of the rows is. */
  static List<TableRows> of(List<SheetRow> rows, List<String> from, Catalog catalog) {
    Map<String, List<Relation>> bySource = new LinkedHashMap<>();
    for (String schema : from) {
      Collection<Relation> all = catalog.requireSchema(schema).relations();
      bySource.put(schema, all.stream().filter(it -> !(it instanceof View)).toList());
    }
    List<Relation> all = bySource.values().stream().flatMap(List::stream).toList();
    Map<Long, TableRows> tables = new HashMap<>();
    for (SheetRow row : rows) {
      List<Relation> candidates =
          row.text(Heading.SOURCE).isEmpty()
              ? all
              : requireNonNull(
                  bySource.get(one(row, Heading.SOURCE, from, it -> it, "FROM has no source")));
      Relation table = one(row, Heading.TABLE, candidates, Relation::name, "there is no table");
      tables.computeIfAbsent(table.id(), id -> new TableRows(table, row)).add(row);
    }
    return all.stream()
        .filter(it -> tables.containsKey(it.id()))
        .map(it -> requireNonNull(tables.get(it.id())))
        .toList();
  }

  Relation table() {
    return table;
  }

  SheetRow first() {
    return first;
  }

  List<SheetRow> links() {
    return links;
  }

  boolean isLeftOut() {
    return isWhollyLeftOut || (!columns.isEmpty() && with(Role.LEFT_OUT).size() == columns.size());
  }

  boolean has(Attribute column) {
    return columns.containsKey(column);
  }

  SheetRow row(Attribute column) {
    return requireNonNull(columns.get(column));
  }

  List<Attribute> with(Role role) {
    return where(row -> row.role() == role);
  }

  /** By their positions, and else in the table's order. */
  List<Attribute> where(Predicate<SheetRow> condition) {
    return table.columns().stream()
        .filter(it -> has(it) && condition.test(row(it)))
        .sorted(Comparator.comparingInt(it -> row(it).position()))
        .toList();
  }

  private void add(SheetRow row) {
    row.position();
    if (row.role() == Role.LINK) {
      links.add(row);
    } else if (row.role() == Role.LEFT_OUT && row.cell(Heading.COLUMN).isEmpty()) {
      isWhollyLeftOut = true;
    } else {
      String missing = "table \"" + table.qualifiedName() + "\" has no column";
      Attribute column = one(row, Heading.COLUMN, table.columns(), Attribute::name, missing);
      SheetRow other = columns.put(column, row);
      if (other != null) {
        throw row.error("column \"" + column.name() + "\" is also in " + other.place());
      }
    }
  }

  private static <T> T one(
      SheetRow row, Heading heading, List<T> all, Function<T, String> name, String missing) {
    List<T> found = Spelling.matches(row.cell(heading), all, name);
    String text = row.text(heading);
    if (found.isEmpty()) {
      throw row.error(text.isEmpty() ? heading + " is empty" : missing + " \"" + text + '"');
    }
    if (found.size() > 1) {
      throw row.error(heading + " \"" + text + "\" is ambiguous")
          .hint("Give its source, and spell it in its own letter case.");
    }
    return found.get(0);
  }
}
