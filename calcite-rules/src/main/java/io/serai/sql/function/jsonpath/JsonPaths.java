package io.serai.sql.function.jsonpath;

import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.type.Type;
import io.serai.core.value.CompositeBuilder;
import io.serai.core.value.Jsonb;
import io.serai.sql.function.Lookup;
import io.serai.sql.function.Routine;
import io.serai.sql.function.Slow;
import io.serai.sql.function.Sql;
import io.serai.sql.function.json.JsonBuilders;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The functions of the SQL/JSON path language. A path is given as text, and read once. */
@Slow
public final class JsonPaths {
  /** An operator takes no variables, and reads each as null. */
  private static final long NO_VARIABLES = Routine.NULL;

  private JsonPaths() {}

  /** The path of a call, and its latest run. */
  public static final class Query {
    private final Lookup<PathParser.Parsed> paths = new Lookup<>(PathParser::parse);
    private final CompositeBuilder rows = new CompositeBuilder(Type.listOf(Type.JSONB));

    /** Gives the work's result, or null if it meets an error that a silent call hides. */
    private <T> @Nullable T run(
        long json,
        Heap heap,
        long path,
        Heap pathHeap,
        long variables,
        Heap variableHeap,
        long silent,
        BiFunction<Path, Evaluation, T> work) {
      PathParser.Parsed parsed = paths.find(path, pathHeap);
      Function<String, @Nullable Jsonb> given = variables(variables, variableHeap);
      try {
        return work.apply(
            parsed.path(),
            new Evaluation(Jsonb.of(json, heap), Words.length(json), given, parsed.lax()));
      } catch (SeraiException error) {
        if (silent == 0 || !Evaluation.isSuppressible(error)) {
          throw error;
        }
        return null;
      }
    }

    private static Function<String, @Nullable Jsonb> variables(long object, Heap heap) {
      if (object == NO_VARIABLES) {
        return name -> new Jsonb.Null();
      }
      if (!(Jsonb.of(object, heap) instanceof Jsonb.Members members)) {
        throw SqlState.INVALID_PARAMETER_VALUE.error("\"vars\" argument is not an object");
      }
      return name -> members.byKey().get(name);
    }

    /** A silent call gives the items before an error. */
    private List<Jsonb> items(
        long json,
        Heap heap,
        long path,
        Heap pathHeap,
        long variables,
        Heap variableHeap,
        long silent) {
      List<Jsonb> items = new ArrayList<>();
      run(
          json,
          heap,
          path,
          pathHeap,
          variables,
          variableHeap,
          silent,
          (it, run) -> it.send(run, items::add));
      return items;
    }
  }

  @Sql(value = "@?(jsonb, text) boolean", nullable = true, canFail = true)
  public static long existsSilently(long json, Heap heap, long path, Heap pathHeap, Query query) {
    return exists(json, heap, path, pathHeap, NO_VARIABLES, heap, 1, query);
  }

  @Sql(value = "@@(jsonb, text) boolean", nullable = true, canFail = true)
  public static long matchSilently(long json, Heap heap, long path, Heap pathHeap, Query query) {
    return match(json, heap, path, pathHeap, NO_VARIABLES, heap, 1, query);
  }

  @Sql(
      value = "jsonb_path_exists(jsonb, text, jsonb, boolean) boolean",
      names = {"target", "path", "vars", "silent"},
      defaults = {"{}", "false"},
      nullable = true,
      canFail = true)
  public static long exists(
      long json,
      Heap heap,
      long path,
      Heap pathHeap,
      long variables,
      Heap variableHeap,
      long silent,
      Query query) {
    Boolean found =
        query.run(json, heap, path, pathHeap, variables, variableHeap, silent, Tests::hasItems);
    return found == null ? Routine.NULL : found ? 1 : 0;
  }

  @Sql(
      value = "jsonb_path_match(jsonb, text, jsonb, boolean) boolean",
      names = {"target", "path", "vars", "silent"},
      defaults = {"{}", "false"},
      nullable = true,
      canFail = true)
  public static long match(
      long json,
      Heap heap,
      long path,
      Heap pathHeap,
      long variables,
      Heap variableHeap,
      long silent,
      Query query) {
    List<Jsonb> items = query.items(json, heap, path, pathHeap, variables, variableHeap, silent);
    Jsonb only = items.size() == 1 ? items.get(0) : null;
    if (only instanceof Jsonb.Bool truth) {
      return truth.value() ? 1 : 0;
    }
    if (silent == 0 && !(only instanceof Jsonb.Null)) {
      throw SqlState.SINGLETON_SQL_JSON_ITEM_REQUIRED.error("single boolean result is expected");
    }
    return Routine.NULL;
  }

  @Sql(
      value = "jsonb_path_query_first(jsonb, text, jsonb, boolean) jsonb",
      names = {"target", "path", "vars", "silent"},
      defaults = {"{}", "false"},
      nullable = true,
      canFail = true)
  public static long first(
      long json,
      Heap heap,
      long path,
      Heap pathHeap,
      long variables,
      Heap variableHeap,
      long silent,
      Query query,
      Heap out) {
    List<Jsonb> items = query.items(json, heap, path, pathHeap, variables, variableHeap, silent);
    return items.isEmpty() ? Routine.NULL : items.get(0).toWord(out);
  }

  @Sql(
      value = "jsonb_path_query_array(jsonb, text, jsonb, boolean) jsonb",
      names = {"target", "path", "vars", "silent"},
      defaults = {"{}", "false"},
      canFail = true)
  public static long array(
      long json,
      Heap heap,
      long path,
      Heap pathHeap,
      long variables,
      Heap variableHeap,
      long silent,
      Query query,
      Heap out) {
    return JsonBuilders.shallow(
        new Jsonb.Array(query.items(json, heap, path, pathHeap, variables, variableHeap, silent))
            .toWord(out),
        out);
  }

  @Sql(
      value = "jsonb_path_query(jsonb, text, jsonb, boolean) setof jsonb",
      names = {"target", "path", "vars", "silent"},
      defaults = {"{}", "false"},
      canFail = true)
  public static long rows(
      long json,
      Heap heap,
      long path,
      Heap pathHeap,
      long variables,
      Heap variableHeap,
      long silent,
      Query query,
      Heap out) {
    query.rows.start();
    int offset = out.size();
    for (Jsonb item : query.items(json, heap, path, pathHeap, variables, variableHeap, silent)) {
      query.rows.add(item.toWord(out), out);
      out.truncate(offset);
    }
    return query.rows.finish(out);
  }
}
