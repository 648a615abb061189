package io.serai.sql.system;

import static java.util.Objects.requireNonNull;

import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.error.SqlState;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.core.value.Composites;
import io.serai.core.value.JavaValues;
import io.serai.core.value.Value;
import io.serai.sql.bind.BindSettings;
import io.serai.sql.function.CallSite;
import io.serai.sql.function.Over;
import io.serai.sql.function.Routine;
import io.serai.sql.function.Sql;
import io.serai.sql.syntax.Quoting;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The functions that ask what a user may do. Every user may do everything, so the answer is true
 * for an object that exists. For one that does not, a name is an error and an OID gives NULL.
 */
@Over({Kind.TEXT, Kind.OID})
public final class Privileges {
  private static final Set<String> KNOWN =
      Set.of(
          "SELECT",
          "INSERT",
          "UPDATE",
          "DELETE",
          "TRUNCATE",
          "REFERENCES",
          "TRIGGER",
          "CREATE",
          "CONNECT",
          "TEMPORARY",
          "TEMP",
          "EXECUTE",
          "USAGE",
          "MEMBER");

  private Privileges() {}

  /**
   * The arguments of a call: perhaps a user, then the object, perhaps a column, and the privileges.
   */
  public static final class Question {
    private final Type arguments;

    public Question(CallSite site) {
      arguments = site.operand(0).type();
    }

    /**
     * @param fromEnd how far before the last argument the object is
     */
    long answer(long record, Heap heap, SystemState state, int fromEnd, Predicate<Object> exists) {
      if (Composites.hasNulls(record, heap)) {
        return Routine.NULL;
      }
      List<?> given =
          (List<?>) requireNonNull(JavaValues.toJava(Value.of(arguments, record, heap)));
      int last = given.size() - 1;
      if (last > fromEnd && given.get(0) instanceof String user && !user.equals("public")) {
        role(user, state);
      }
      for (String privilege : given.get(last).toString().split(",", -1)) {
        String word =
            privilege
                .strip()
                .toUpperCase(Locale.ROOT)
                .replaceFirst(" WITH (GRANT|ADMIN) OPTION$", "");
        if (!KNOWN.contains(word)) {
          throw SqlState.INVALID_PARAMETER_VALUE.error(
              "unrecognized privilege type: \"" + privilege.strip() + "\"");
        }
      }
      return exists.test(given.get(last - fromEnd)) ? 1 : Routine.NULL;
    }
  }

  @Sql(
      value = {
        "has_table_privilege(T, text) boolean",
        "has_table_privilege(name, T, text) boolean",
        "has_table_privilege(oid, T, text) boolean",
        "has_any_column_privilege(T, text) boolean",
        "has_any_column_privilege(name, T, text) boolean",
        "has_any_column_privilege(oid, T, text) boolean"
      },
      strict = false,
      canFail = true,
      nullable = true)
  public static long onTable(long arguments, Heap heap, Question question, SystemState state) {
    return question.answer(arguments, heap, state, 1, table -> exists(Kind.REGCLASS, table, state));
  }

  @Sql(
      value = {
        "has_column_privilege(T, text, text) boolean",
        "has_column_privilege(T, smallint, text) boolean",
        "has_column_privilege(name, T, text, text) boolean",
        "has_column_privilege(name, T, smallint, text) boolean"
      },
      strict = false,
      canFail = true,
      nullable = true)
  public static long onColumn(long arguments, Heap heap, Question question, SystemState state) {
    return question.answer(arguments, heap, state, 2, table -> exists(Kind.REGCLASS, table, state));
  }

  @Sql(
      value = {
        "has_schema_privilege(T, text) boolean",
        "has_schema_privilege(name, T, text) boolean",
        "has_schema_privilege(oid, T, text) boolean"
      },
      strict = false,
      canFail = true,
      nullable = true)
  public static long onSchema(long arguments, Heap heap, Question question, SystemState state) {
    return question.answer(
        arguments,
        heap,
        state,
        1,
        schema ->
            exists(
                Kind.REGNAMESPACE,
                schema instanceof String name ? Quoting.name(name) : schema,
                state));
  }

  @Sql(
      value = {
        "has_database_privilege(T, text) boolean",
        "has_database_privilege(name, T, text) boolean",
        "has_database_privilege(oid, T, text) boolean"
      },
      strict = false,
      canFail = true,
      nullable = true)
  public static long onDatabase(long arguments, Heap heap, Question question, SystemState state) {
    return question.answer(
        arguments,
        heap,
        state,
        1,
        it -> (it instanceof String name ? database(name) : (Long) it) == Oids.DATABASE);
  }

  @Sql(
      value = {"has_type_privilege(T, text) boolean", "has_type_privilege(name, T, text) boolean"},
      strict = false,
      canFail = true,
      nullable = true)
  public static long onType(long arguments, Heap heap, Question question, SystemState state) {
    return question.answer(arguments, heap, state, 1, type -> exists(Kind.REGTYPE, type, state));
  }

  @Sql(
      value = {
        "has_function_privilege(oid, text) boolean",
        "has_function_privilege(name, oid, text) boolean"
      },
      strict = false,
      canFail = true,
      nullable = true)
  public static long onFunction(long arguments, Heap heap, Question question, SystemState state) {
    return question.answer(
        arguments, heap, state, 1, function -> exists(Kind.REGPROC, function, state));
  }

  @Sql(
      value = {
        "pg_has_role(name, text) boolean",
        "pg_has_role(oid, text) boolean",
        "pg_has_role(name, name, text) boolean",
        "pg_has_role(name, oid, text) boolean"
      },
      strict = false,
      canFail = true,
      nullable = true)
  public static long onRole(long arguments, Heap heap, Question question, SystemState state) {
    return question.answer(
        arguments,
        heap,
        state,
        1,
        it ->
            state.roles().containsValue(it instanceof String name ? role(name, state) : (Long) it));
  }

  @Sql("pg_get_userbyid(oid) name")
  public static long userName(long oid, SystemState state, Heap out) {
    return Words.of(state.roles().inverse().getOrDefault(oid, "unknown (OID=" + oid + ")"), out);
  }

  static long database(String name) {
    if (!name.equals(BindSettings.DATABASE)) {
      throw SqlState.INVALID_CATALOG_NAME.error("database \"" + name + "\" does not exist");
    }
    return Oids.DATABASE;
  }

  private static long role(String name, SystemState state) {
    Long oid = state.roles().get(name);
    if (oid == null) {
      throw SqlState.UNDEFINED_OBJECT.error("role \"" + name + "\" does not exist");
    }
    return oid;
  }

  private static boolean exists(Kind kind, Object object, SystemState state) {
    if (object instanceof Long oid) {
      return ObjectNames.nameOf(kind, oid, state) != null;
    }
    if (ObjectNames.find(kind, object.toString(), state) == null) {
      throw ObjectNames.missing(kind, object.toString());
    }
    return true;
  }
}
