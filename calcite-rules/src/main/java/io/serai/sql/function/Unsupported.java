package io.serai.sql.function;

import java.util.Set;
import java.util.regex.Pattern;

/** What PostgreSQL has and Serai lacks, so that it is refused by name and not as a mistake. */
final class Unsupported {
  private static final Pattern FAMILIES =
      Pattern.compile(
          "(regexp|similar|jsonb?|xml|xpath|ts|range|enum|inet|quote|convert|pg|has|to|txid)(_\\w+)?"
              + "|\\w+to_(json|tsquery|xml\\w*)|xml\\w+|(lower|upper)_in[cf]|(int4|int8|num|ts|tstz|date)(multi)?range"
              + "|hash\\w+");

  private static final Set<String> NAMES =
      Set.of(
          """
          col_description currval format_type current_query host isempty lastval masklen nextval \
          obj_description point setseed setval setweight statement_timestamp timeofday <->"""
              .split(" ", -1));

  private Unsupported() {}

  /** Whether PostgreSQL has a function or operator of this name, given that Serai has none. */
  static boolean isInPostgres(String name) {
    return NAMES.contains(name) || FAMILIES.matcher(name).matches();
  }

  static boolean covers(Overload overload) {
    return overload.routine().method().getDeclaringClass() == Unsupported.class;
  }

  /** Overloads of names that Serai has. They take part in resolution, which then refuses them. */
  @Sql({
    "~~(bytea, bytea) boolean",
    "!~~(bytea, bytea) boolean",
    "like_escape(bytea, bytea) bytea",
    "@@(text, text) boolean",
    "timezone(text, time) time",
    "timezone(interval, time) time"
  })
  static void declarations() {}
}
