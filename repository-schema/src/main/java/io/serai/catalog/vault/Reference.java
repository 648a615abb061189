package io.serai.catalog.vault;

import java.util.List;

/**
 * Columns of a source table that hold another hub's business key. A row in which none is NULL loads
 * that hub, and a link whose first end is the row's own hub.
 *
 * @param name what its tracking satellite and its views are named for
 * @param foreignKey the constraint's name; empty if the columns are another key of the row itself
 * @param columns their ids, in the order of the other hub's business keys
 */
public record Reference(
    String name, String foreignKey, List<Integer> columns, long link, long tracking) {
  public Reference {
    columns = List.copyOf(columns);
  }
}
