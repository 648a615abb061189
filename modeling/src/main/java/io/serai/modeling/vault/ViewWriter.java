package io.serai.modeling.vault;

import static io.serai.catalog.VaultTable.HASH_KEY;
import static java.util.stream.Collectors.joining;

import io.serai.catalog.Attribute;
import io.serai.catalog.IndexNames;
import io.serai.catalog.Relation;
import io.serai.catalog.VaultTable;
import io.serai.catalog.View;
import io.serai.core.type.Type;
import io.serai.modeling.vault.Subject.Field;
import io.serai.modeling.vault.VaultViews.Definition;
import io.serai.modeling.vault.VaultViews.Purpose;
import io.serai.sql.syntax.Quoting;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Writes the views of one subject. A row exists while its latest tracking row is not a deletion,
 * with the values of its latest row in each satellite.
 */
record ViewWriter(Subject subject, List<Field> generated) {
  private static final String NO_TIME = "CAST(NULL AS timestamptz)";
  private static final String FOREVER = "CAST('infinity' AS timestamptz)";
  private static final Field VALID_FROM = new Field("valid_from", Type.TIMESTAMPTZ, "t.valid_from");
  private static final Field VALID_TO = new Field("valid_to", Type.TIMESTAMPTZ, "t.valid_to");

  /** The rows that exist now, with the source's columns. */
  Definition current() {
    String from = latest(subject.tracking()) + " AS t" + hubs();
    for (int i = 0; i < subject.satellites().size(); i++) {
      from +=
          "\nLEFT JOIN %s AS s%d ON %s"
              .formatted(latest(subject.satellites().get(i)), i, sameRow(i));
    }
    return withValues(
        Purpose.CURRENT, List.of(), List.of(), List.of(), from + "\nWHERE NOT t.is_deleted");
  }

  /** Each period in which a row stayed the same, with the time of its version in each satellite. */
  Definition pointInTime() {
    List<Field> fields = new ArrayList<>();
    subject.identityIn(subject.tracking()).forEach(it -> fields.add(Field.of("t", it)));
    List<Field> own = new ArrayList<>(List.of(VALID_FROM, VALID_TO));
    for (VaultTable satellite : subject.satellites()) {
      String name = IndexNames.spell(satellite.name(), "", "load_ts");
      own.add(new Field(name, Type.TIMESTAMPTZ, "t.ts" + (own.size() - 2)));
    }

    List<VaultTable> uses = new ArrayList<>(subject.satellites());
    uses.add(subject.tracking());
    return definition(Purpose.POINT_IN_TIME, List.of(), fields, own, periods() + " AS t", uses);
  }

  /** The same periods, with the row's values. */
  Definition dimension() {
    String from = periods() + " AS t" + hubs();
    for (int i = 0; i < subject.satellites().size(); i++) {
      from +=
          "\nLEFT JOIN %s AS s%2$d ON %3$s AND s%2$d.load_ts = t.ts%2$d"
              .formatted(name(subject.satellites().get(i)), i, sameRow(i));
    }
    List<Field> head = List.of(Field.of("t", subject.tracking().column(HASH_KEY)));
    return withValues(
        Purpose.DIMENSION, head, subject.former(), period(VALID_FROM, VALID_TO), from);
  }

  static List<Field> period(Field from, Field to) {
    return List.of(
        from, to, new Field("is_current", Type.BOOLEAN, to.sql() + " = " + FOREVER, "is_current"));
  }

  private Definition withValues(
      Purpose purpose, List<Field> head, List<Field> former, List<Field> tail, String from) {
    List<Field> stored = purpose == Purpose.CURRENT ? subject.currentFields() : subject.fields();
    List<Field> values = new ArrayList<>(stored);
    Relation source = subject.source();
    if (source != null && !generated.isEmpty()) {
      // An expression's names must mean the source's columns, whatever the vault calls its own.
      values.clear();
      String named = "(SELECT " + list(subject.currentFields()) + ") AS r";
      for (Attribute column : source.columns()) {
        for (Field field : column.isStored() ? stored : generated) {
          if (field.name().equals(column.name())) {
            String sql =
                column.isStored() ? field.sql() : "(SELECT " + field.sql() + " FROM " + named + ")";
            values.add(new Field(field.name(), field.type(), sql, field.origin()));
          }
        }
      }
    }
    values.addAll(former);
    List<VaultTable> uses = new ArrayList<>(List.of(subject.owner(), subject.tracking()));
    uses.addAll(subject.hubs());
    uses.addAll(subject.satellites());
    return definition(purpose, head, values, tail, from, uses);
  }

  private String hubs() {
    VaultTable owner = subject.owner();
    StringBuilder joins =
        new StringBuilder(join(owner, "o", Field.of("t", subject.tracking().column(HASH_KEY))));
    for (int end = 0; end < subject.hubs().size(); end++) {
      joins.append(
          join(subject.hubs().get(end), "h" + end, Field.of("o", owner.payload().get(end))));
    }
    return joins.toString();
  }

  static String join(VaultTable table, String alias, Field hashKey) {
    return "\nJOIN %s AS %s ON %s = %s"
        .formatted(
            name(table), alias, Field.of(alias, table.column(HASH_KEY)).sql(), hashKey.sql());
  }

  private String sameRow(int satellite) {
    List<Attribute> tracked = subject.identityIn(subject.tracking());
    List<Attribute> own = subject.identityIn(subject.satellites().get(satellite));
    return IntStream.range(0, own.size())
        .mapToObj(
            i ->
                Field.of("s" + satellite, own.get(i)).sql()
                    + " = "
                    + Field.of("t", tracked.get(i)).sql())
        .collect(joining(" AND "));
  }

  private String latest(VaultTable satellite) {
    return "(SELECT DISTINCT ON (%1$s) %2$s FROM %3$s AS x ORDER BY %1$s, x.load_ts DESC)"
        .formatted(
            columns("x", subject.identityIn(satellite)),
            columns("x", satellite.columns()),
            name(satellite));
  }

  /**
   * Every row of a satellite is an event. At each event's time, the latest time so far of each kind
   * tells whether the row exists, and which versions it has.
   */
  String periods() {
    List<String> kinds = new ArrayList<>(List.of("came", "went"));
    IntStream.range(0, subject.satellites().size()).forEach(i -> kinds.add("ts" + i));
    List<String> times = new ArrayList<>(Collections.nCopies(kinds.size(), NO_TIME));
    times.set(0, "CASE WHEN NOT x.is_deleted THEN x.load_ts END");
    times.set(1, "CASE WHEN x.is_deleted THEN x.load_ts END");
    StringBuilder events = new StringBuilder(events(subject.tracking(), times));
    for (int i = 0; i < subject.satellites().size(); i++) {
      Collections.fill(times, NO_TIME);
      times.set(i + 2, "x.load_ts");
      events.append("\n    UNION ALL ").append(events(subject.satellites().get(i), times));
    }
    List<Attribute> identity = subject.identityIn(subject.tracking());
    List<String> keys = IntStream.range(0, identity.size()).mapToObj(i -> "k" + i).toList();
    String named =
        IntStream.range(0, keys.size())
            .mapToObj(i -> "p.k" + i + " AS " + Quoting.name(identity.get(i).name()))
            .collect(joining(", "));
    return """
        (SELECT %1$s, p.valid_from, p.valid_to%2$s FROM (
          SELECT %3$s, e.load_ts AS valid_from, lead(e.load_ts, 1, %4$s) OVER w AS valid_to, %5$s
          FROM (%6$s) AS e (%7$s, load_ts, %8$s)
          GROUP BY %3$s, e.load_ts
          WINDOW w AS (PARTITION BY %3$s ORDER BY e.load_ts)) AS p
          WHERE p.went IS NULL OR p.went < p.came)"""
        .formatted(
            named,
            kinds.stream().skip(2).map(it -> ", p." + it).collect(joining()),
            keys.stream().map(it -> "e." + it).collect(joining(", ")),
            FOREVER,
            kinds.stream()
                .map(it -> "max(max(e.%1$s)) OVER w AS %1$s".formatted(it))
                .collect(joining(", ")),
            events,
            String.join(", ", keys),
            String.join(", ", kinds));
  }

  private String events(VaultTable satellite, List<String> times) {
    return "SELECT %s, x.load_ts, %s FROM %s AS x"
        .formatted(
            columns("x", subject.identityIn(satellite)), String.join(", ", times), name(satellite));
  }

  /** The view's own columns keep their names, and the others give way. */
  private static List<Field> distinct(List<Field> head, List<Field> values, List<Field> tail) {
    List<String> wanted = values.stream().map(Field::name).toList();
    ColumnNames names = new ColumnNames(List.of(), wanted);
    UnaryOperator<List<Field>> take =
        fields -> fields.stream().map(it -> it.named(names.take(it.name()))).toList();
    List<Field> all = new ArrayList<>(take.apply(head));
    List<Field> last = take.apply(tail);
    all.addAll(take.apply(values));
    all.addAll(last);
    return all;
  }

  Definition definition(
      Purpose purpose,
      List<Field> head,
      List<Field> values,
      List<Field> tail,
      String from,
      List<VaultTable> uses) {
    List<Field> fields = distinct(head, values, tail);
    return new Definition(
        subject.tracking().id(),
        purpose,
        purpose.prefix() + subject.name(),
        "SELECT " + list(fields) + "\nFROM " + from,
        View.numbered(
            fields.stream().map(Field::name).toList(), fields.stream().map(Field::type).toList()),
        fields.stream().map(Field::origin).toList(),
        uses.stream().map(VaultTable::id).toList());
  }

  private static String list(List<Field> fields) {
    return fields.stream()
        .map(it -> it.sql() + " AS " + Quoting.name(it.name()))
        .collect(joining(", "));
  }

  private static String columns(String alias, List<Attribute> columns) {
    return columns.stream().map(it -> Field.of(alias, it).sql()).collect(joining(", "));
  }

  private static String name(VaultTable table) {
    return Quoting.name(table.schema(), table.name());
  }
}
