package io.serai.catalog;

import java.util.List;

/** A table that is written in the warehouse itself. */
public record LocalTable(
    long id, String schema, String name, List<Attribute> columns, List<Integer> key)
    implements Relation {

  public LocalTable {
    columns = List.copyOf(columns);
    key = List.copyOf(key);
  }

  @Override
  public String kind() {
    return "table";
  }

  @Override
  public LocalTable withName(String newSchema, String newName) {
    return new LocalTable(id, newSchema, newName, columns, key);
  }
}
