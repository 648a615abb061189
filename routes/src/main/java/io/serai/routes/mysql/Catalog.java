package io.serai.routes.mysql;

import com.google.common.base.Strings;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import io.serai.core.error.SqlState;
import io.serai.routes.mysql.binlog.Rows;
import io.serai.routes.mysql.column.Definition;
import io.serai.routes.mysql.column.Family;
import io.serai.routes.mysql.ddl.TableName;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The database's tables as they are now. No snapshot holds this still. */
final class Catalog {
  private static final String TABLES =
      """
      SELECT table_name, table_type, engine, table_comment FROM information_schema.tables
      WHERE table_schema = ? AND table_type IN ('BASE TABLE', 'SYSTEM VERSIONED')
      """;
  private static final String COLUMNS =
      """
      SELECT table_name, column_name, data_type, column_type, character_set_name,
        coalesce(character_maximum_length, numeric_precision, datetime_precision, 0),
        coalesce(numeric_scale, 0), is_nullable, generation_expression, extra,
        column_default IS NULL, column_default, privileges, column_comment
      FROM information_schema.columns WHERE table_schema = ? ORDER BY ordinal_position
      """;

  private static final Set<String> LOGGED_ENGINES =
      Set.of("InnoDB", "MyISAM", "Aria", "MEMORY", "CSV", "ARCHIVE");
  private static final Set<Integer> NO_TABLE = Set.of(1049, 1146);
  private static final int DENIED = 1142;
  private static final Shape.Obstacle FORBIDDEN =
      new Shape.Obstacle(
          SqlState.INSUFFICIENT_PRIVILEGE,
          "the source's user may not read all of it",
          "Grant SELECT on it at the source.");

  private final Server server;
  private final Map<String, List<String>> listed = new TreeMap<>();
  private final Map<TableName, Optional<CreateTable>> shown = new HashMap<>();
  private final Set<TableName> denied = new HashSet<>();

  Catalog(Server server) throws SQLException {
    this.server = server;
    for (List<String> table : server.control().query(TABLES, server.schema())) {
      listed.put(server.fold(table.get(0)), table);
    }
  }

  Set<String> tables() {
    return listed.keySet();
  }

  /** By name, the tables that are selected or mirrored already. Fields are numbered by place. */
  Map<String, Shape> shapes(Selection selection, Set<String> mirrored) throws SQLException {
    Map<String, List<List<String>>> columns =
        server.control().query(COLUMNS, server.schema()).stream()
            .collect(Collectors.groupingBy(column -> server.fold(column.get(0))));
    Map<String, Shape> shapes = new TreeMap<>();
    for (String name : Sets.union(tables(), mirrored)) {
      if (!mirrored.contains(name) && !selection.takes(name, tables())) {
        continue;
      }
      TableName table = selection.qualified(name);
      Optional<CreateTable> create = show(table);
      if (denied.contains(table)) {
        shapes.put(name, Shape.unreadable(name, FORBIDDEN));
      } else if (create.isPresent()) {
        if (!listed.containsKey(name) || !columns.containsKey(name)) {
          throw server.overtaken("table \"" + name + "\" is being altered");
        }
        shapes.put(name, shape(table, listed.get(name), columns.get(name), create.get()));
      }
    }
    return shapes;
  }

  private Shape shape(
      TableName table, List<String> listing, List<List<String>> columns, CreateTable create)
      throws SQLException {
    List<Field> fields = new ArrayList<>();
    for (List<String> column : columns) {
      fields.add(
          new Field(
              fields.size() + 1,
              column.get(1),
              definition(column, create),
              false,
              Strings.emptyToNull(column.get(13))));
    }
    List<String> names = Lists.transform(fields, Field::name);
    List<Integer> key = create.primaryKey().stream().map(it -> names.indexOf(it) + 1).toList();
    String engine = listing.get(2);
    Shape.Storage storage =
        engine.equals("InnoDB") ? Shape.Storage.TRANSACTIONAL : Shape.Storage.PLAIN;
    Shape shape =
        new Shape(
            table.table(),
            fields,
            key.contains(0) ? List.of() : key,
            server.control().isMariaDb() && !engine.equals("MEMORY") ? create.hashedKeys() : 0,
            listing.get(1).equals("BASE TABLE") ? storage : Shape.Storage.VERSIONED,
            create.references(table.database(), server::fold),
            server.logsCascades() ? List.of() : ancestors(table),
            null,
            Shape.Past.NONE,
            Strings.emptyToNull(listing.get(3)));
    if (!LOGGED_ENGINES.contains(engine)) {
      return shape.with(
          new Shape.Obstacle(
              SqlState.FEATURE_NOT_SUPPORTED,
              "the binary log does not tell the rows of its engine, " + engine,
              "Read it through a jdbc source."));
    }
    return columns.stream().allMatch(it -> it.get(12).contains("select"))
        ? shape
        : shape.with(FORBIDDEN);
  }

  private Definition definition(List<String> column, CreateTable create) {
    boolean nullable = column.get(7).equals("YES");
    String formula = column.get(8);
    boolean counts = column.get(9).contains("auto_increment");
    boolean computed = counts || !formula.isEmpty() || column.get(9).contains("DEFAULT_GENERATED");
    boolean isMariaDb = server.control().isMariaDb();
    boolean lacksDefault =
        column.get(10).equals("1") || (isMariaDb && column.get(11).equals("NULL"));
    String constant;
    if (computed) {
      constant = null;
    } else if (lacksDefault) {
      constant = nullable ? null : implicitDefault(column.get(2));
    } else {
      constant = isMariaDb ? constantOf(column.get(11)) : column.get(11);
    }
    return new Definition(
        column.get(2),
        column.get(3),
        column.get(4),
        Long.parseLong(column.get(5)),
        Integer.parseInt(column.get(6)),
        nullable,
        column.get(2).equals("longtext") && create.checksJson(column.get(1)),
        formula,
        counts,
        constant,
        nullable && lacksDefault && !computed);
  }

  private static @Nullable String implicitDefault(String type) {
    return switch (Family.of(type)) {
      case INTEGER, DECIMAL -> "0";
      case CHAR, TEXT, SET -> "";
      default -> null;
    };
  }

  /** MariaDB prints a default as SQL. */
  private static @Nullable String constantOf(String sql) {
    return sql.matches("-?\\d+(\\.\\d+)?") ? sql : Definition.unquoted(sql).orElse(null);
  }

  private List<Ancestor> ancestors(TableName table) throws SQLException {
    Set<Ancestor> found = new LinkedHashSet<>();
    Set<TableName> seen = new HashSet<>(Set.of(table));
    Deque<TableName> children = new ArrayDeque<>(seen);
    while (!children.isEmpty()) {
      TableName child = children.remove();
      for (Reference reference :
          show(child).map(it -> it.references(child.database(), server::fold)).orElse(List.of())) {
        if (reference.onDelete() != Reference.Action.NONE) {
          found.add(new Ancestor(reference.parent(), Rows.Verb.DELETE));
        }
        if (reference.onUpdate() != Reference.Action.NONE) {
          found.add(new Ancestor(reference.parent(), Rows.Verb.UPDATE));
        }
        if (reference.acts() && seen.add(reference.parent())) {
          children.add(reference.parent());
        }
      }
    }
    return List.copyOf(found);
  }

  /** It waits for a statement that is changing the table, which is in the log by then. */
  private Optional<CreateTable> show(TableName table) throws SQLException {
    Optional<CreateTable> known = shown.get(table);
    if (known != null) {
      return known;
    }
    Optional<CreateTable> create = Optional.empty();
    try {
      String text = server.control().query("SHOW CREATE TABLE " + table).get(0).get(1);
      create = Optional.of(new CreateTable(text)).filter(it -> text.startsWith("CREATE TABLE"));
    } catch (SQLException refusal) {
      if (refusal.getErrorCode() == DENIED) {
        denied.add(table);
      } else if (!NO_TABLE.contains(refusal.getErrorCode())) {
        throw refusal;
      }
    }
    shown.put(table, create);
    return create;
  }
}
