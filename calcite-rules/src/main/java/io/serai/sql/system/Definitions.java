package io.serai.sql.system;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import io.serai.catalog.Index;
import io.serai.catalog.Relation;
import io.serai.catalog.View;
import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.value.Composites;
import io.serai.sql.function.FunctionEntry;
import io.serai.sql.function.Routine;
import io.serai.sql.function.Sql;
import io.serai.sql.syntax.Quoting;
import java.util.ArrayList;
import java.util.List;

/** The functions that print an object's definition. Each gives NULL for an OID that has none. */
public final class Definitions {
  private Definitions() {}

  @Sql(value = "format_type(oid, integer) text", strict = false, nullable = true)
  public static long formatType(long arguments, Heap heap, SystemState state, Heap out) {
    if (Composites.isNull(arguments, heap, 0)) {
      return Routine.NULL;
    }
    long oid = Composites.get(arguments, heap, 0);
    TypeEntry type = state.types().get(oid);
    if (type == null) {
      return Words.of(oid == 0 ? "-" : "???", out);
    }
    Integer modifier =
        Composites.isNull(arguments, heap, 1)
            ? null
            : (Integer) (int) Composites.get(arguments, heap, 1);
    return Words.of(state.types().spell(type, modifier), out);
  }

  @Sql(
      value = {"pg_get_viewdef(oid, boolean) text"},
      defaults = "false",
      nullable = true)
  public static long view(long oid, long pretty, SystemState state, Heap out) {
    ClassEntry entry = state.classes().get(oid);
    return entry != null && entry.isView()
        ? Words.of(" " + ((View) entry.relation()).sql() + ";", out)
        : Routine.NULL;
  }

  @Sql(
      value = "pg_get_viewdef(text, boolean) text",
      defaults = "false",
      canFail = true,
      nullable = true)
  public static long namedView(long name, Heap heap, long pretty, SystemState state, Heap out) {
    return view(state.classes().require(Words.toString(name, heap)).oid(), pretty, state, out);
  }

  @Sql(value = "pg_get_ruledef(oid, boolean) text", defaults = "false", nullable = true)
  public static long rule(long oid, long pretty, SystemState state, Heap out) {
    ClassEntry entry = state.classes().get(oid - Oids.ofRule(0));
    if (entry == null || !entry.isView() || entry.isSystem()) {
      return Routine.NULL;
    }
    return Words.of(
        "CREATE RULE \"_RETURN\" AS ON SELECT TO %s DO INSTEAD %s;"
            .formatted(spell(entry, pretty, state), ((View) entry.relation()).sql()),
        out);
  }

  /** The catalog holds an expression as its text. */
  @Sql(value = "pg_get_expr(text, oid, boolean) text", defaults = "false")
  public static long expression(long text, Heap heap, long relation, long pretty, Heap out) {
    return Words.copy(text, heap, out);
  }

  @Sql(
      value = "pg_get_indexdef(oid, integer, boolean) text",
      defaults = {"0", "false"},
      nullable = true)
  public static long index(long oid, long column, long pretty, SystemState state, Heap out) {
    ClassEntry entry = state.classes().get(oid);
    Index index = entry == null ? null : entry.index();
    if (entry == null || index == null) {
      return Routine.NULL;
    }
    if (column != 0) {
      boolean exists = column > 0 && column <= index.keys().size();
      return Words.of(
          exists ? Quoting.name(entry.columns().get((int) column - 1).name()) : "", out);
    }
    ClassEntry table = requireNonNull(state.classes().get(Oids.of(index.relation())));
    return Words.of(
        "CREATE %sINDEX %s ON %s USING btree (%s)"
            .formatted(
                index.isUnique() ? "UNIQUE " : "",
                Quoting.name(index.name()),
                spell(table, pretty, state),
                columnsOf(index, entry.relation())),
        out);
  }

  @Sql(value = "pg_get_constraintdef(oid, boolean) text", defaults = "false", nullable = true)
  public static long constraint(long oid, long pretty, SystemState state, Heap out) {
    String text = ConstraintTables.definition(oid, state);
    return text == null ? Routine.NULL : Words.of(text, out);
  }

  /** No table is a partition. psql asks when it describes one with a foreign key. */
  @Sql(value = "pg_partition_ancestors(regclass) setof regclass", strict = false, nullable = true)
  public static long partitionAncestors(long arguments) {
    return Routine.NULL;
  }

  @Sql(value = "pg_get_function_result(oid) text", nullable = true)
  public static long functionResult(long oid, SystemState state, Heap out) {
    FunctionEntry function = RoutineTables.byOid().get(oid);
    return function == null
        ? Routine.NULL
        : Words.of((function.returnsSet() ? "SETOF " : "") + spell(function.result(), state), out);
  }

  @Sql(
      value = {
        "pg_get_function_arguments(oid) text",
        "pg_get_function_identity_arguments(oid) text"
      },
      nullable = true)
  public static long functionArguments(long oid, SystemState state, Heap out) {
    FunctionEntry function = RoutineTables.byOid().get(oid);
    if (function == null) {
      return Routine.NULL;
    }
    List<String> types =
        new ArrayList<>(Lists.transform(function.parameters(), it -> spell(it, state)));
    if (function.variadic()) {
      types.add("VARIADIC " + types.remove(types.size() - 1));
    }
    return Words.of(String.join(", ", types), out);
  }

  /** There are none of these kinds of object. */
  @Sql(
      value = {
        "shobj_description(oid, name) text",
        "pg_get_function_sqlbody(oid) text",
        "pg_get_partkeydef(oid) text",
        "pg_get_serial_sequence(text, text) text",
        "pg_get_statisticsobjdef(oid) text",
        "pg_get_statisticsobjdef_columns(oid) text",
        "pg_get_triggerdef(oid) text",
        "pg_get_triggerdef(oid, boolean) text"
      },
      strict = false,
      nullable = true)
  public static long none(long arguments) {
    return Routine.NULL;
  }

  /** The columns of an index as CREATE INDEX takes them, such as {@code region, day DESC}. */
  public static String columnsOf(Index index, Relation relation) {
    return index.keys().stream()
        .map(
            key ->
                Quoting.name(relation.column(key.columnId()).name())
                    + Quoting.direction(key.descending(), key.nullsFirst()))
        .collect(joining(", "));
  }

  private static String spell(ClassEntry entry, long pretty, SystemState state) {
    return pretty != 0 ? state.classes().spell(entry) : Quoting.name(entry.schema(), entry.name());
  }

  private static String spell(int type, SystemState state) {
    return state.types().spell(requireNonNull(state.types().get(type)), null);
  }
}
