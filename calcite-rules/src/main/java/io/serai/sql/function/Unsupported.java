package io.serai.sql.function;

import java.util.Set;
import java.util.regex.Pattern;

/** What PostgreSQL has and Serai lacks, so that it is refused by name and not as a mistake. */
final class Unsupported {
  private static final Pattern FAMILIES =
      Pattern.compile(
          "(regexp|similar|array|jsonb?|xml|xpath|ts|range|enum|inet|quote|convert|generate|pg|has|to|string_to)(_\\w+)?"
              + "|\\w+_to_(json|tsquery|xml)|(int4|int8|num|ts|tstz|date)(multi)?range"
              + "|a?(sin|cos|tan|cot)[dh]");

  private static final Set<String> NAMES =
      Set.of(
          """
          atan2d bit_count cardinality cbrt clock_timestamp col_description cot currval decode \
          factorial format format_type gcd gen_random_uuid get_bit get_byte host is_normalized \
          isempty lastval lcm make_interval make_timestamptz masklen min_scale nextval normalize \
          num_nonnulls num_nulls obj_description overlaps parse_ident point random set_bit \
          set_byte setseed setval setweight sha224 sha384 timeofday trim_array unistr unnest \
          width_bucket @? @@ && ||/ <-> ~<~ ~<=~ ~>~ ~>=~"""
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
    "btrim(bytea, bytea) bytea",
    "ltrim(bytea, bytea) bytea",
    "rtrim(bytea, bytea) bytea",
    "overlay(bytea, bytea, integer) bytea",
    "overlay(bytea, bytea, integer, integer) bytea",
    "length(bytea, text) integer",
    "timezone(text, time) time",
    "timezone(interval, time) time"
  })
  static void declarations() {}
}
