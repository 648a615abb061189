package io.serai.modeling.vault.export;

import io.serai.core.type.Type;
import io.serai.sql.syntax.Quoting;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** PostgreSQL, whose names and types are Serai's own. */
final class PostgresDialect implements Dialect {
  @Override
  public String title() {
    return "PostgreSQL";
  }

  @Override
  public int maxColumns() {
    return 1600;
  }

  @Override
  public String admit(String name) {
    return name;
  }

  @Override
  public Set<String> systemColumns() {
    return Set.of("tableoid", "xmin", "cmin", "xmax", "cmax", "ctid");
  }

  /** Signs are escaped, since Camel, a driver or psql may give them a meaning even in quotes. */
  @Override
  public String quote(String name) {
    if (name.codePoints().allMatch(PostgresDialect::isHarmless)) {
      return Quoting.always(name);
    }
    return name.codePoints()
        .mapToObj(it -> isHarmless(it) ? Character.toString(it) : "\\+%06X".formatted(it))
        .collect(Collectors.joining("", "U&\"", "\""));
  }

  /** The routes rely on the order that Serai gives these. */
  @Override
  public String hashType(int digits) {
    return "text COLLATE \"C\"";
  }

  @Override
  public String declare(Type type, boolean isKey) {
    return type.inOtherDatabase().toString();
  }

  @Override
  public List<String> before(String schema) {
    return List.of("CREATE SCHEMA IF NOT EXISTS " + schema);
  }

  /** The routes find by this index where they left off. */
  @Override
  public List<String> after(OutsideTable table) {
    return List.of("CREATE INDEX ON %s (%s)".formatted(table.sql(), table.list(table.loadOrder())));
  }

  private static boolean isHarmless(int character) {
    return Character.isLetterOrDigit(character) || "_ -.".indexOf(character) >= 0;
  }
}
