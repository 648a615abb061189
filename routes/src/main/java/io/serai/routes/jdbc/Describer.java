package io.serai.routes.jdbc;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Strings;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import io.serai.core.error.Problem;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.routes.database.JdbcColumn;
import io.serai.routes.database.JdbcTypes;
import io.serai.routes.database.Vendor;
import io.serai.routes.option.Choice;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Describes the chosen tables and their change tables, from the driver's metadata. */
final class Describer {
  private static final Set<String> TABLE_TYPES =
      Set.of("TABLE", "BASE TABLE", "PARTITIONED TABLE", "SYSTEM VERSIONED");

  /** In the order of their places in the result, as some drivers want them read. */
  private static final List<String> COLUMN_FACTS =
      List.of(
          "TABLE_NAME",
          "COLUMN_NAME",
          "TYPE_NAME",
          "COLUMN_SIZE",
          "DECIMAL_DIGITS",
          "NULLABLE",
          "REMARKS",
          "COLUMN_DEF");

  private static final int NULLABLE = COLUMN_FACTS.indexOf("NULLABLE");
  private static final int REMARKS = COLUMN_FACTS.indexOf("REMARKS");
  private static final int DEFAULT = COLUMN_FACTS.indexOf("COLUMN_DEF");

  private final Session session;
  private final Place place;
  private final Choice choice;

  /** What PostgreSQL says of a table, and JDBC has no call for. */
  private record Standing(String identity, String storage, String role) {
    static final Standing UNKNOWN = new Standing("", "", "");
  }

  Describer(Session session) {
    this.session = session;
    this.place = session.place;
    this.choice = session.options.choice();
  }

  /** Takes over those of the known shapes that are still chosen. */
  List<Shape> describe(Survey survey, List<Shape> known, Set<String> followed) throws SQLException {
    Map<String, Standing> standings = new HashMap<>();
    Map<List<String>, Integer> numbers = new HashMap<>();
    if (session.vendor == Vendor.POSTGRESQL) {
      survey
          .tables()
          .values()
          .forEach(
              row -> standings.put(row.get(0), new Standing(row.get(1), row.get(2), row.get(3))));
      session
          .queries
          .list(Dialect.POSTGRES_COLUMN_NUMBERS, Map.of("schema", requireNonNull(place.name())))
          .forEach(row -> numbers.put(row.subList(0, 2), Integer.valueOf(row.get(2))));
    }
    ListMultimap<String, List<String>> columns = ArrayListMultimap.create();
    columns().forEach(row -> columns.put(row.get(0), row));
    Map<String, String> tables = tables();
    List<String> names = List.copyOf(tables.keySet());
    Map<String, Shape> unchanged = Maps.uniqueIndex(known, Shape::name);
    List<Shape> shapes = new ArrayList<>();
    for (String name : names) {
      String shown = shown(name, names);
      Standing standing = standings.getOrDefault(name, Standing.UNKNOWN);
      boolean isLog =
          session.options.changeTables().stream()
              .anyMatch(it -> it.changes().matches(name) || it.changes().matches(shown));
      boolean mirrored =
          choice.tables().isEmpty()
              ? !isLog && !standing.role().equals("partition")
              : choice.lists(name) || choice.lists(shown) || followed.contains(standing.identity());
      Shape same = unchanged.get(name);
      if (same != null && same.shown().equals(shown) && same.mirrored() == mirrored) {
        shapes.add(same);
      } else if (mirrored || isLog) {
        List<Shape.Field> untyped = fields(name, shown, columns.get(name), numbers);
        shapes.add(
            shape(
                name,
                shown,
                standing,
                mirrored,
                untyped,
                survey,
                comments(tables.get(name), columns.get(name))));
      }
    }
    return shapes;
  }

  /** A grant changes no definition, so it is found by trying. */
  boolean areStillDenied(List<Shape> shapes) throws SQLException {
    for (Shape shape : shapes) {
      if (shape.denied() != null) {
        try {
          typed(shape.name(), shape.fields());
          return false;
        } catch (SQLException refusal) {
          denial(shape.shown(), refusal);
        }
      }
    }
    return true;
  }

  /** The {@link #COLUMN_FACTS} of every column in the schema. */
  List<List<String>> columns() throws SQLException {
    return rows(
        session.metadata().getColumns(place.catalog(), schemaPattern(), "%", "%"), COLUMN_FACTS);
  }

  private Shape shape(
      String name,
      String shown,
      Standing standing,
      boolean mirrored,
      List<Shape.Field> untyped,
      Survey survey,
      Shape.Comments comments)
      throws SQLException {
    // Heirs can repeat their parent's key.
    List<String> key = standing.role().equals("parent") ? List.of() : key(name);
    List<Shape.Reference> references =
        survey.hasKeys(name, key.isEmpty() ? 0 : 1) ? List.of() : references(name);
    List<Shape.Field> fields = untyped;
    Problem denied = null;
    try {
      fields = typed(name, untyped);
    } catch (SQLException refusal) {
      denied = denial(shown, refusal);
    }
    if (denied == null && fields.isEmpty() && standing.identity().isEmpty()) {
      throw session.overtaken("table \"" + name + "\" has no columns");
    }
    return new Shape(
        name,
        shown,
        standing.identity(),
        standing.storage(),
        mirrored,
        fields,
        key,
        references,
        denied,
        comments);
  }

  private static Shape.Comments comments(@Nullable String table, List<List<String>> columns) {
    Map<String, String> byName = new HashMap<>();
    columns.stream()
        .filter(row -> !row.get(REMARKS).isEmpty())
        .forEach(row -> byName.put(row.get(1), row.get(REMARKS)));
    return new Shape.Comments(Strings.emptyToNull(table), byName);
  }

  private List<Shape.Field> fields(
      String table,
      String shownTable,
      List<List<String>> columns,
      Map<List<String>, Integer> numbers) {
    List<String> names = Lists.transform(columns, row -> row.get(1));
    List<Shape.Field> fields = new ArrayList<>();
    for (List<String> row : columns) {
      String name = row.get(1);
      boolean notNull = row.get(NULLABLE).equals(String.valueOf(DatabaseMetaData.columnNoNulls));
      boolean hasDefault = !row.get(DEFAULT).isEmpty() && !row.get(DEFAULT).equals("NULL");
      List<String> spellings = List.of(table, shownTable, table.toLowerCase(Locale.ROOT));
      fields.add(
          new Shape.Field(
              name,
              shown(name, names),
              numbers.getOrDefault(List.of(table, name), 0),
              JdbcTypes.text(),
              notNull,
              notNull || hasDefault,
              choice.excludes(spellings, name)
                  || choice.excludes(spellings, name.toLowerCase(Locale.ROOT))));
    }
    return fields;
  }

  /** Types are taken from a query, since that is how the values will come. */
  private List<Shape.Field> typed(String table, List<Shape.Field> untyped) throws SQLException {
    List<Shape.Field> asked = untyped.stream().filter(field -> !field.excluded()).toList();
    Iterator<JdbcColumn> columns =
        session.describe(RowReader.select(session, table, asked) + " WHERE 1 = 0").iterator();
    List<Shape.Field> typed = new ArrayList<>();
    for (Shape.Field it : untyped) {
      typed.add(
          it.excluded()
              ? it
              : new Shape.Field(
                  it.name(),
                  it.shown(),
                  it.number(),
                  columns.next(),
                  it.notNull(),
                  it.selfFilling(),
                  false));
    }
    return typed;
  }

  private Problem denial(String table, SQLException refusal) throws SQLException {
    SeraiException explained = session.options.database().explain(refusal);
    if (explained.state() != SqlState.INSUFFICIENT_PRIVILEGE) {
      throw refusal;
    }
    return SqlState.INSUFFICIENT_PRIVILEGE
        .error("table \"" + table + "\" cannot be read at the source")
        // MariaDB's driver puts the connection's number into each message.
        .detail(explained.problem().message().replaceFirst("\\(conn=\\d+\\) ", ""))
        .hint("Let the source's user read all of its rows, and the columns that are not excluded.")
        .problem();
  }

  /** Their comments, in the order of their names. */
  private Map<String, String> tables() throws SQLException {
    Map<String, String> tables = new TreeMap<>();
    rows(
            session.metadata().getTables(place.catalog(), schemaPattern(), "%", null),
            List.of("TABLE_NAME", "TABLE_TYPE", "REMARKS"))
        .stream()
        .filter(row -> TABLE_TYPES.contains(row.get(1)))
        .filter(row -> session.vendor != Vendor.ORACLE || !row.get(0).startsWith("BIN$"))
        .forEach(row -> tables.put(row.get(0), row.get(2)));
    return tables;
  }

  private List<String> key(String table) throws SQLException {
    return rows(
            session.metadata().getPrimaryKeys(place.catalog(), place.schema(), table),
            List.of("COLUMN_NAME", "KEY_SEQ"))
        .stream()
        .sorted(Comparator.comparing(row -> Integer.valueOf(row.get(1))))
        .map(row -> row.get(0))
        .toList();
  }

  /** The driver gives each key's columns in their order. */
  private List<Shape.Reference> references(String table) throws SQLException {
    String schema = place.schema() == null ? "PKTABLE_CAT" : "PKTABLE_SCHEM";
    Map<String, Shape.Reference> byName = new TreeMap<>();
    for (List<String> row :
        rows(
            session.metadata().getImportedKeys(place.catalog(), place.schema(), table),
            List.of(schema, "PKTABLE_NAME", "PKCOLUMN_NAME", "FKCOLUMN_NAME", "FK_NAME"))) {
      if (row.get(0).equals(Strings.nullToEmpty(place.name())) && !row.get(4).isEmpty()) {
        Shape.Reference reference =
            byName.computeIfAbsent(
                session.identifiers.shown(row.get(4)),
                name ->
                    new Shape.Reference(name, new ArrayList<>(), row.get(1), new ArrayList<>()));
        reference.referenced().add(row.get(2));
        reference.columns().add(row.get(3));
      }
    }
    return List.copyOf(byName.values());
  }

  /** Of two names that would be shown alike, each keeps its own spelling. */
  private String shown(String name, List<String> siblings) {
    String shown = session.identifiers.shown(name);
    return siblings.contains(shown) ? name : shown;
  }

  private @Nullable String schemaPattern() {
    return place.schema() == null ? null : session.identifiers.pattern(place.schema());
  }

  private static List<List<String>> rows(ResultSet result, List<String> columns)
      throws SQLException {
    try (result) {
      List<List<String>> rows = new ArrayList<>();
      while (result.next()) {
        List<String> row = new ArrayList<>();
        for (String column : columns) {
          row.add(Strings.nullToEmpty(result.getString(column)));
        }
        rows.add(row);
      }
      return rows;
    }
  }
}
