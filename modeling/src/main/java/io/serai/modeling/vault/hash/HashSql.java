package io.serai.modeling.vault.hash;

import static java.util.stream.Collectors.joining;

import io.serai.catalog.vault.Hashing;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Spells {@link Hasher}'s hashes in SQL. Values are given as expressions that are cast to text
 * already, as PostgreSQL casts them in UTC. Empty text must not be NULL, as it is in Oracle.
 *
 * @param digest gives the expression for the lower-case hexadecimal digest of a text
 */
public record HashSql(Hashing hashing, UnaryOperator<String> digest) {
  public static HashSql forPostgres(Hashing hashing) {
    return new HashSql(
        hashing,
        text ->
            hashing.algorithm() == Hashing.Algorithm.MD5
                ? "md5(" + text + ")"
                : "encode(sha256(convert_to(" + text + ", 'UTF8')), 'hex')");
  }

  public String key(List<String> texts) {
    return hash(Rules.forKeys(hashing), texts);
  }

  /** Takes the attributes {@linkplain Hasher#inHashdiffOrder in their order}. */
  public String hashdiff(List<String> texts) {
    return hash(Rules.forHashdiffs(hashing), texts);
  }

  private String hash(Rules rules, List<String> texts) {
    List<String> values = texts.stream().map(text -> value(rules, text)).toList();
    String row =
        values.stream()
            .map(value -> "COALESCE(%s, '%s')".formatted(value, Rules.NULL))
            .collect(joining(" || '" + Rules.SEPARATOR + "' || "));
    row = values.isEmpty() ? "''" : row;
    if (rules.quotes()) {
      for (char control : Rules.CONTROL_CHARACTERS.toCharArray()) {
        row = "REPLACE(%s, CHR(%s), '')".formatted(row, (int) control);
      }
    }
    String hash = digest.apply(rules.upperCase() ? "UPPER(" + row + ")" : row);
    if (!rules.zeroIfAllNull()) {
      return hash;
    }
    String zero = "'" + "0".repeat(new Digest(hashing.algorithm()).length()) + "'";
    String allNull = values.stream().map(value -> value + " IS NULL").collect(joining(" AND "));
    return values.isEmpty()
        ? zero
        : "CASE WHEN %s THEN %s ELSE %s END".formatted(allNull, zero, hash);
  }

  /** NULL where the convention counts the value as NULL. */
  private static String value(Rules rules, String text) {
    String value = "TRIM(" + text + ")";
    if (!rules.quotes()) {
      return "NULLIF(" + value + ", '')";
    }
    for (Rules.Escape escape : Rules.ESCAPES) {
      value = "REPLACE(%s, '%s', '%s')".formatted(value, escape.sought(), escape.replacement());
    }
    return "('\"' || " + value + " || '\"')";
  }
}
