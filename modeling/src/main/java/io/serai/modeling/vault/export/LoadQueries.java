package io.serai.modeling.vault.export;

import static java.util.stream.Collectors.joining;

import io.serai.catalog.Attribute;
import io.serai.catalog.VaultTable;
import io.serai.core.type.Kind;
import io.serai.sql.syntax.Quoting;
import java.util.List;
import java.util.stream.IntStream;

/** The SQL that differs from table to table in the routes. Inside is Serai, outside PostgreSQL. */
record LoadQueries(OutsideTable outside) {
  /** In Serai: how many rows there are, and the latest time if that is $1 or later. */
  String census(int number) {
    return "SELECT %d, (SELECT count(*) FROM %s), (SELECT max(%s) FROM %2$s WHERE %3$s >= $1)"
        .formatted(number, inside(), name(time()));
  }

  String inside() {
    return Quoting.name(outside.table().schema(), outside.table().name());
  }

  String insideKey() {
    return name(hashKey());
  }

  /** In Serai: a row's values as text, which loses nothing. */
  String cells() {
    return columns().stream().map(LoadQueries::text).collect(joining(", "));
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
