package io.serai.modeling.vault.export;

import static java.util.stream.Collectors.joining;

import io.serai.catalog.Attribute;
import io.serai.catalog.VaultTable;
import io.serai.core.type.Kind;
import io.serai.sql.syntax.Quoting;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The statements that bring one table's rows to PostgreSQL. They go in the order of their time and
 * hash key, and rows that share both go together. Values travel as text, which loses nothing.
 */
record LoadQueries(OutsideTable outside) {
  /** In Serai: how many rows there are, and the latest time if that is $1 or later. */
  String census(int number) {
    return "SELECT %d, (SELECT count(*) FROM %s), (SELECT max(%s) FROM %2$s WHERE %3$s >= $1)"
        .formatted(number, here(), name(time()));
  }

  /** In Serai: the rows after the time $1 and the hash key $2, up to the time $3. */
  String read(int rows) {
    return """
        SELECT json_agg(cells)::text AS page, CASE WHEN count(*) >= %d THEN max(at)::text END AS at, \
        (array_agg(key ORDER BY at DESC, key DESC))[1] AS key, \
        $1::timestamptz = '-infinity' OR EXISTS (SELECT FROM %s WHERE %s = $1 AND %s = $2) AS is_ours \
        FROM (SELECT %3$s AS at, %4$s AS key, ARRAY[%s] AS cells FROM %2$s \
        WHERE %3$s BETWEEN $1 AND $3 AND (%3$s > $1 OR %4$s > $2) \
        ORDER BY 1, 2 FETCH FIRST %1$d ROWS WITH TIES) page"""
        .formatted(
            rows,
            here(),
            name(time()),
            name(hashKey()),
            columns().stream().map(LoadQueries::text).collect(joining(", ")));
  }

  /** Outside: inserts a page, without the rows that are there. */
  String write() {
    String values =
        IntStream.range(0, columns().size()).mapToObj(this::value).collect(joining(", "));
    String unless =
        outside.key().isEmpty()
            ? "WHERE NOT EXISTS (SELECT FROM %s held WHERE held.%s = %s AND held.%s = %s)"
                .formatted(
                    outside.sql(),
                    outside.name(time()),
                    value(columns().indexOf(time())),
                    outside.name(hashKey()),
                    value(columns().indexOf(hashKey())))
            : "ON CONFLICT DO NOTHING";
    return "INSERT INTO %s (%s) SELECT %s FROM jsonb_array_elements(CAST(:?page AS jsonb)) p(r) %s"
        .formatted(outside.sql(), outside.list(columns()), values, unless);
  }

  /** Outside: the time and the hash key of the last row. */
  String last() {
    return """
        SELECT coalesce(max(at), '-infinity')::text AS at, coalesce(max(key), '-') AS key \
        FROM (SELECT %s, %s FROM %s ORDER BY 1 DESC, 2 DESC LIMIT 1) latest(at, key)"""
        .formatted(outside.name(time()), outside.name(hashKey()), outside.sql());
  }

  /** Outside: how many rows there are. */
  String count() {
    return "SELECT count(*) FROM " + outside.sql();
  }

  /** A cast with a length would cut a longer text short, where the insert refuses it. */
  private String value(int position) {
    return "CAST(p.r->>%d AS %s)"
        .formatted(position, columns().get(position).type().inOtherDatabase().withoutModifiers());
  }

  /** A cast would take the blanks off a padded text. */
  private static String text(Attribute column) {
    return (column.type().kind() == Kind.CHAR ? "to_jsonb(%s) #>> '{}'" : "%s::text")
        .formatted(name(column));
  }

  private String here() {
    return Quoting.name(outside.table().schema(), outside.table().name());
  }

  private List<Attribute> columns() {
    return outside.table().columns();
  }

  private Attribute time() {
    return outside.table().column(VaultTable.LOAD_TS);
  }

  private Attribute hashKey() {
    return outside.table().column(VaultTable.HASH_KEY);
  }

  private static String name(Attribute column) {
    return Quoting.name(column.name());
  }
}
