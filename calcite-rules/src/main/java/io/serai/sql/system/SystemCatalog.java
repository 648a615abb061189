package io.serai.sql.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.io.Resources;
import io.serai.catalog.Relation;
import io.serai.core.column.BatchSink;
import io.serai.core.table.Selection;
import io.serai.sql.syntax.QualifiedName;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The relations of {@code pg_catalog} and {@code information_schema}. Their columns are declared in
 * SQL, and a table's rows are made from a {@link SystemState} whenever it is scanned.
 */
public final class SystemCatalog {
  public static final String INFORMATION_SCHEMA = "information_schema";

  /** Leaves the small negative ids to others. */
  private static final long GREATEST_ID = -500;

  private static final Pattern DEFINITION =
      Pattern.compile("^-- (\\d+)\\R(CREATE .*?);$", Pattern.MULTILINE | Pattern.DOTALL);

  /** Read when first needed, which for most statements is never. */
  private static final class Declared {
    static final Map<Long, SystemRelation> BY_OID = new LinkedHashMap<>();
    static final Map<List<String>, SystemRelation> BY_NAME = new HashMap<>();

    static {
      Map<String, TableRows<?>> rows = new HashMap<>();
      Stream.of(
              RelationTables.all(),
              ColumnTables.all(),
              IndexTables.all(),
              ConstraintTables.all(),
              Descriptions.all(),
              TypeTables.all(),
              RoutineTables.all(),
              SessionTables.all())
          .forEach(rows::putAll);
      for (String file : List.of("tables.sql", "views.sql", "information_schema.sql")) {
        for (Matcher found = DEFINITION.matcher(read(file)); found.find(); ) {
          SystemRelation relation =
              new SystemRelation(Long.parseLong(found.group(1)), found.group(2), rows::get);
          BY_OID.put(relation.oid(), relation);
          BY_NAME.put(List.of(relation.schema(), relation.name()), relation);
        }
      }
    }
  }

  private SystemCatalog() {}

  public static boolean isSystemSchema(String name) {
    return name.equals(QualifiedName.CATALOG_SCHEMA) || name.equals(INFORMATION_SCHEMA);
  }

  /** Where a built-in function lies. */
  public static String schemaOfFunction(String name) {
    return name.startsWith("_pg_") ? INFORMATION_SCHEMA : QualifiedName.CATALOG_SCHEMA;
  }

  /** Whether a relation's id is that of one of these, which is its OID negated. */
  public static boolean owns(long id) {
    return id <= GREATEST_ID;
  }

  public static @Nullable Relation find(String schema, String name) {
    boolean mayExist =
        schema.equals(INFORMATION_SCHEMA)
            || (schema.equals(QualifiedName.CATALOG_SCHEMA) && name.startsWith("pg_"));
    SystemRelation found = mayExist ? Declared.BY_NAME.get(List.of(schema, name)) : null;
    return found == null ? null : found.relation();
  }

  /** Whether a table never has rows, because it lists what Serai does not have. */
  public static boolean isEmpty(long id) {
    return definition(id).isEmpty();
  }

  /** Sends the rows of a table, or at least those that a selection asks for. */
  public static void scan(long id, Selection selection, SystemState state, BatchSink sink) {
    definition(id).scan(selection, state, sink);
  }

  static Collection<SystemRelation> relations() {
    return Declared.BY_OID.values();
  }

  private static SystemRelation definition(long id) {
    return requireNonNull(Declared.BY_OID.get(-id));
  }

  private static String read(String file) {
    try {
      return Resources.toString(Resources.getResource(SystemCatalog.class, file), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
