package io.serai.sql.bind;

import io.serai.catalog.StarLayout;
import io.serai.catalog.WideNames;
import io.serai.sql.syntax.Expression;
import io.serai.sql.syntax.Query;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Names the columns of a Startable's query, whose stars may give one name several times. */
final class WideRows {
  private WideRows() {}

  /** Leaves the rows of any other view as they are. */
  static Rows named(Rows rows, Query query, Map<String, String> options) {
    if (!StarLayout.isIn(options) || !(query.body() instanceof Query.Select select)) {
      return rows;
    }
    Map<Integer, String> roles = new HashMap<>();
    select.items().forEach(item -> roles.put(item.value().start(), roleOf(item.value())));
    List<String> names =
        WideNames.of(
            rows.strands().stream().map(it -> roles.getOrDefault(it.position(), "")).toList(),
            rows.names());
    return new Rows(rows.node(), names, rows.columns(), rows.strands());
  }

  /** A star that can no longer follow its table is written out. */
  private static String roleOf(Expression item) {
    if (item instanceof Expression.Star star) {
      return star.qualifier().get(0);
    }
    return item instanceof Expression.Column column ? column.name().parts().get(0) : "";
  }
}
