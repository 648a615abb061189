package io.serai.server.protocol;

import io.serai.core.type.Kind;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Stands in for {@code pg_type} in the three queries with which PostgreSQL's JDBC driver learns of
 * a type that it does not know by heart. Without an answer, it cannot read a UUID or an interval.
 */
final class TypeLookups {
  private static final String TYPES =
      Stream.of(Kind.INTERVAL, Kind.UUID, Kind.JSONB)
          .map(kind -> "(" + kind.oid() + ", '" + kind.sqlName() + "')")
          .collect(Collectors.joining(", ", " FROM (VALUES ", ") AS pg_type (oid, typname)"));

  /** A comparison with a parameter or, in the simple protocol, with a plain literal. */
  private static final String EQUALS_ARGUMENT =
      " (?:=|OPERATOR\\(pg_catalog\\.=\\)) (\\$1|\\('\\w+'(?:::\\w+)?\\)|'\\w+'|\\d+)";

  private record Lookup(Pattern asked, String answer) {
    Lookup(String start, String column, String outputs, String key) {
      this(
          Pattern.compile(
              start
                  + ".{0,400}? FROM pg_catalog\\.pg_type .{0,600}?WHERE "
                  + column
                  + EQUALS_ARGUMENT
                  + "(?: +(?:AND NOT pg_catalog|ORDER BY).{0,200})?"),
          "SELECT " + outputs + TYPES + " WHERE " + key + " = ");
    }
  }

  private static final List<Lookup> LOOKUPS =
      List.of(
          new Lookup("SELECT pg_type\\.oid, typname ", "typname", "oid, typname", "typname"),
          new Lookup(
              "SELECT (?:pg_catalog\\.pg_type_is_visible|n\\.nspname = ANY)\\(\\S+\\), n\\.nspname, t\\.typname",
              "t\\.oid",
              "true, 'pg_catalog' AS nspname, typname",
              "oid"),
          new Lookup(
              "SELECT typinput.{1,80} as is_array, typtype",
              "pg_type\\.oid",
              "false AS is_array, 'b' AS typtype, typname, oid",
              "oid"));

  private TypeLookups() {}

  /** A query with the same answer if the text is one of the driver's, and else the text itself. */
  static String translate(String sql) {
    if (sql.contains("FROM pg_catalog.pg_type ")) {
      for (Lookup lookup : LOOKUPS) {
        Matcher match = lookup.asked().matcher(sql);
        if (match.matches()) {
          return lookup.answer() + match.group(1);
        }
      }
    }
    return sql;
  }
}
