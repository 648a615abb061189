package io.serai.warehouse.copy;

import io.serai.catalog.Attribute;
import io.serai.catalog.Catalog;
import io.serai.catalog.Relation;
import io.serai.core.error.SqlState;
import io.serai.sql.syntax.Name;
import io.serai.sql.system.SystemCatalog;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The columns that a COPY names. */
final class ColumnList {
  private ColumnList() {}

  /** All of the relation's if it names none. */
  static List<Attribute> of(Catalog catalog, Relation relation, List<Name> names) {
    Set<Attribute> columns = new LinkedHashSet<>();
    for (Name name : names) {
      Attribute column =
          SystemCatalog.owns(relation.id())
              ? relation.columns().stream()
                  .filter(it -> it.name().equals(name.text()))
                  .findAny()
                  .orElse(null)
              : catalog.resolve(relation, name.text());
      if (column == null) {
        throw SqlState.UNDEFINED_COLUMN
            .error(
                "column \"%s\" of relation \"%s\" does not exist".formatted(name, relation.name()))
            .at(name.position());
      }
      if (!columns.add(column)) {
        throw SqlState.DUPLICATE_COLUMN
            .error("column \"" + name + "\" specified more than once")
            .at(name.position());
      }
    }
    return names.isEmpty() ? relation.columns() : List.copyOf(columns);
  }
}
