package io.serai.sql.system;

import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.error.SqlState;
import io.serai.core.type.Type;
import io.serai.core.value.CompositeBuilder;
import io.serai.core.value.Composites;
import io.serai.core.value.JavaValues;
import io.serai.core.value.Value;
import io.serai.sql.function.CallSite;
import io.serai.sql.function.Routine;
import io.serai.sql.function.Sql;
import io.serai.sql.syntax.Keywords;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The functions that show or change a session, and the others that clients call as they connect.
 */
public final class SessionInformation {
  static final String SET_CONFIG = "set_config";

  static final String SEARCH = "search";
  private static final String ENCODING = "UTF8";
  private static final int ENCODING_NUMBER = 6;

  private SessionInformation() {}

  /** Builds the rows of a function that returns a set of records. */
  public static final class Records {
    private final CompositeBuilder rows;
    private final CompositeBuilder row;
    private final Heap scratch = new Heap();

    public Records(CallSite site) {
      rows = new CompositeBuilder(site.result());
      row = new CompositeBuilder(site.result().element());
    }

    void start() {
      rows.start();
      row.start();
      scratch.truncate(0);
    }

    void addText(@Nullable String text) {
      if (text == null) {
        row.addNull();
      } else {
        row.add(Words.of(text, scratch), scratch);
      }
    }

    void endRow() {
      rows.add(row.finish(scratch), scratch);
    }
  }

  @Sql(
      value = "current_setting(text, boolean) text",
      defaults = "false",
      canFail = true,
      nullable = true)
  public static long setting(long name, Heap heap, long mayBeMissing, SystemState state, Heap out) {
    String written = Words.toString(name, heap);
    String value = state.setting(written.toLowerCase(Locale.ROOT));
    if (value == null && mayBeMissing == 0) {
      throw SqlState.UNDEFINED_OBJECT.error(
          "unrecognized configuration parameter \"" + written + "\"");
    }
    return value == null ? Routine.NULL : Words.of(value, out);
  }

  @Sql(value = SET_CONFIG + "(text, text, boolean) text", strict = false, canFail = true)
  public static long set(long arguments, Heap heap, SystemState state, Heap out) {
    if (Composites.isNull(arguments, heap, 0)) {
      throw SqlState.NULL_VALUE_NOT_ALLOWED.error("SET requires parameter name");
    }
    String name = Words.toString(Composites.get(arguments, heap, 0), heap).toLowerCase(Locale.ROOT);
    String value =
        Composites.isNull(arguments, heap, 1)
            ? null
            : Words.toString(Composites.get(arguments, heap, 1), heap);
    return Words.of(state.session().set(name, value, Composites.get(arguments, heap, 2) != 0), out);
  }

  @Sql(
      value =
          SEARCH + "(text) setof (table_name text, column_name text, hits bigint, found_in text)",
      canFail = true)
  public static long search(long text, Heap heap, SystemState state, Records records, Heap out) {
    records.start();
    for (SessionFacts.Hit hit : state.session().search(Words.toString(text, heap))) {
      records.addText(hit.table());
      records.addText(hit.column());
      records.row.add(hit.hits());
      records.addText(hit.foundIn());
      records.endRow();
    }
    return records.rows.finish(out);
  }

  @Sql("current_schemas(boolean) name[]")
  public static long schemas(long withImplicit, SystemState state, Heap out) {
    Value names =
        JavaValues.fromJava(
            state.searchPath(withImplicit != 0), Type.arrayOf(Type.NAME), ZoneOffset.UTC);
    return Words.copy(names.word(), names.heap(), out);
  }

  @Sql("pg_backend_pid() integer")
  public static long processId(SystemState state) {
    return state.session().id();
  }

  @Sql("pg_my_temp_schema() oid")
  public static long temporarySchema() {
    return 0;
  }

  @Sql("pg_is_in_recovery() boolean")
  public static boolean isInRecovery() {
    return false;
  }

  @Sql({"pg_client_encoding() name", "getdatabaseencoding() name"})
  public static long encoding(Heap out) {
    return Words.of(ENCODING, out);
  }

  @Sql("pg_encoding_to_char(integer) name")
  public static long encodingName(long number, Heap out) {
    return Words.of(number == ENCODING_NUMBER ? ENCODING : "", out);
  }

  @Sql("pg_get_keywords() setof (word text, catcode byte_char, barelabel boolean)")
  public static long keywords(Records records, Heap out) {
    records.start();
    for (Map.Entry<String, Character> keyword : Keywords.restricted().entrySet()) {
      records.row.add(Words.of(keyword.getKey(), records.scratch), records.scratch);
      records.row.add(keyword.getValue());
      records.row.add(Keywords.isBareLabel(keyword.getKey()) ? 1 : 0);
      records.endRow();
    }
    return records.rows.finish(out);
  }

  /** Each element with its place, counted from 1. Drivers list the columns of a key with it. */
  @Sql({
    "_pg_expandarray(smallint[]) setof (x smallint, n integer)",
    "_pg_expandarray(int2vector) setof (x smallint, n integer)",
    "_pg_expandarray(integer[]) setof (x integer, n integer)",
    "_pg_expandarray(oid[]) setof (x oid, n integer)",
    "_pg_expandarray(oidvector) setof (x oid, n integer)",
    "_pg_expandarray(text[]) setof (x text, n integer)"
  })
  public static long expand(long array, Heap heap, Records records, Heap out) {
    records.start();
    for (int i = 0; i < Composites.count(array, heap); i++) {
      records.row.addMember(array, heap, i);
      records.row.add(i + 1L);
      records.endRow();
    }
    return records.rows.finish(out);
  }
}
