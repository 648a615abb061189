package io.serai.warehouse.repository;

import io.serai.catalog.Attribute;
import io.serai.catalog.Catalog;
import io.serai.catalog.MirroredTable;
import io.serai.catalog.Relation;
import io.serai.core.table.ForeignKey;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Finds what the foreign keys of a catalog's tables refer to. */
public final class References {
  private final Catalog catalog;
  private final Map<String, Map<String, Relation>> byLocalId = new HashMap<>();

  /** A foreign key, with its columns at both ends. */
  public record Link(
      String name, List<Attribute> columns, Relation parent, List<Attribute> referenced) {}

  public References(Catalog catalog) {
    this.catalog = catalog;
  }

  /** Leaves out those that involve a table or a column that the source does not show. */
  public List<Link> from(Relation table) {
    List<Link> links = new ArrayList<>();
    for (ForeignKey key : table.foreignKeys()) {
      Relation parent =
          table instanceof MirroredTable
              ? byLocalId.computeIfAbsent(table.schema(), this::mirrors).get(key.table())
              : catalog.relation(Long.parseLong(key.table()));
      if (parent != null) {
        List<Attribute> own = columns(table, key.columns());
        List<Attribute> referenced = columns(parent, key.referenced());
        if (own.size() == key.columns().size() && referenced.size() == own.size()) {
          links.add(new Link(key.name(), own, parent, referenced));
        }
      }
    }
    return links;
  }

  static List<Attribute> columns(Relation table, List<Integer> numbers) {
    return numbers.stream().map(table::numbered).filter(Objects::nonNull).toList();
  }

  private Map<String, Relation> mirrors(String schema) {
    Map<String, Relation> tables = new HashMap<>();
    for (Relation relation : catalog.requireSchema(schema).relations()) {
      if (relation instanceof MirroredTable mirror) {
        tables.put(mirror.localId(), mirror);
      }
    }
    return tables;
  }
}
