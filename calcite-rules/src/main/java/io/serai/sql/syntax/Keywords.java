package io.serai.sql.syntax;

import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The words that PostgreSQL restricts. Every other keyword may name anything. */
public final class Keywords {
  /** Name nothing unless they are quoted, follow a dot or follow AS in a select list. */
  private static final Set<String> RESERVED =
      words(
          """
          all analyse analyze and any array as asc asymmetric both case cast check collate column
          constraint create current_catalog current_date current_role current_time
          current_timestamp current_user default deferrable desc distinct do else end except false
          fetch for foreign from grant group having in initially intersect into lateral leading
          limit localtime localtimestamp not null offset on only or order placing primary
          references returning select session_user some symmetric table then to trailing true union
          unique user using variadic when where window with
          """);

  /** May name a function or a type, but not a table or a column. */
  private static final Set<String> FUNCTIONS_ONLY =
      words(
          """
          authorization binary collation concurrently cross current_schema freeze full ilike inner
          is isnull join left like natural notnull outer overlaps right similar tablesample verbose
          """);

  /** May name a table or a column, but have syntax of their own as a function or a type. */
  private static final Set<String> COLUMNS_ONLY =
      words(
          """
          between bigint bit boolean char character coalesce dec decimal exists extract float
          greatest grouping inout int integer interval least national nchar none normalize nullif
          numeric out overlay position precision real row setof smallint substring time timestamp
          treat trim values varchar xmlattributes xmlconcat xmlelement xmlexists xmlforest
          xmlnamespaces xmlparse xmlpi xmlroot xmlserialize xmltable
          """);

  /** Name an output column only after AS. */
  private static final Set<String> NEED_AS =
      words(
          """
          array as char character create day except fetch filter for from grant group having hour
          intersect into isnull limit minute month notnull offset on order over overlaps precision
          returning second to union varying where window with within without year
          """);

  private Keywords() {}

  static boolean namesColumn(String word) {
    return !RESERVED.contains(word) && !FUNCTIONS_ONLY.contains(word);
  }

  static boolean namesFunction(String word) {
    return !RESERVED.contains(word) && !COLUMNS_ONLY.contains(word);
  }

  /** Each word that cannot name everything, with its category in {@code pg_get_keywords}. */
  public static Map<String, Character> restricted() {
    Map<String, Character> all = new TreeMap<>();
    RESERVED.forEach(word -> all.put(word, 'R'));
    FUNCTIONS_ONLY.forEach(word -> all.put(word, 'T'));
    COLUMNS_ONLY.forEach(word -> all.put(word, 'C'));
    return all;
  }

  public static boolean isBareLabel(String word) {
    return !NEED_AS.contains(word);
  }

  /** The words of a text, which are set apart by white space. */
  static Set<String> words(String text) {
    return Set.of(text.strip().split("\\s+"));
  }
}
