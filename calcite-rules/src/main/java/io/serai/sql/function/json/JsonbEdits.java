package io.serai.sql.function.json;

import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.error.SqlState;
import io.serai.core.value.Composites;
import io.serai.core.value.Jsonb;
import io.serai.sql.function.Routine;
import io.serai.sql.function.Sql;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Joins {@code jsonb} values, and sets and removes their parts. Each call edits its own tree. */
public final class JsonbEdits {
  private JsonbEdits() {}

  /** What is done at the end of a path. */
  private enum Action {
    REPLACE,
    SET,
    INSERT_BEFORE,
    INSERT_AFTER,
    DELETE;

    boolean adds() {
      return this != REPLACE && this != DELETE;
    }
  }

  private record Edit(long path, Heap heap, Action action, Jsonb value) {}

  @Sql(
      value = {"||(jsonb, jsonb) jsonb", "jsonb_concat(jsonb, jsonb) jsonb"},
      canFail = true)
  public static long concatenate(long a, Heap heapA, long b, Heap heapB, Heap out) {
    Jsonb first = Jsonb.of(a, heapA);
    Jsonb second = Jsonb.of(b, heapB);
    if (first instanceof Jsonb.Members merged && second instanceof Jsonb.Members added) {
      merged.byKey().putAll(added.byKey());
      return merged.toWord(out);
    }
    List<Jsonb> elements = new ArrayList<>(asElements(first));
    elements.addAll(asElements(second));
    return JsonBuilders.shallow(new Jsonb.Array(elements).toWord(out), out);
  }

  @Sql(value = "-(jsonb, text) jsonb", canFail = true)
  public static long withoutKey(long json, Heap heap, long key, Heap keyHeap, Heap out) {
    return without(json, heap, Set.of(Words.toString(key, keyHeap)), out);
  }

  @Sql(value = "-(jsonb, text[]) jsonb", canFail = true)
  public static long withoutKeys(long json, Heap heap, long keys, Heap keyHeap, Heap out) {
    requireList(keys, keyHeap);
    Set<String> unwanted = new HashSet<>();
    for (int i = 0; i < Composites.count(keys, keyHeap); i++) {
      if (!Composites.isNull(keys, keyHeap, i)) {
        unwanted.add(Words.toString(Composites.get(keys, keyHeap, i), keyHeap));
      }
    }
    return without(json, heap, unwanted, out);
  }

  @Sql(value = "-(jsonb, integer) jsonb", canFail = true)
  public static long withoutElement(long json, Heap heap, long index, Heap out) {
    if (!(container(json, heap, "delete from") instanceof Jsonb.Array array)) {
      throw SqlState.INVALID_PARAMETER_VALUE.error("cannot delete from object using integer index");
    }
    editElement(array.elements(), index, Action.DELETE, array);
    return array.toWord(out);
  }

  @Sql(
      value = {"#-(jsonb, text[]) jsonb", "jsonb_delete_path(jsonb, text[]) jsonb"},
      canFail = true)
  public static long withoutPath(long json, Heap heap, long path, Heap pathHeap, Heap out) {
    return apply(json, heap, new Edit(path, pathHeap, Action.DELETE, new Jsonb.Null()), out);
  }

  @Sql(
      value = "jsonb_set(jsonb, text[], jsonb, boolean) jsonb",
      names = {"jsonb_in", "path", "replacement", "create_if_missing"},
      defaults = "true",
      canFail = true)
  public static long set(
      long json,
      Heap heap,
      long path,
      Heap pathHeap,
      long value,
      Heap valueHeap,
      long creates,
      Heap out) {
    Action action = creates == 0 ? Action.REPLACE : Action.SET;
    return apply(json, heap, new Edit(path, pathHeap, action, Jsonb.of(value, valueHeap)), out);
  }

  @Sql(
      value = "jsonb_set_lax(jsonb, text[], jsonb, boolean, text) jsonb",
      names = {"jsonb_in", "path", "replacement", "create_if_missing", "null_value_treatment"},
      defaults = {"true", "use_json_null"},
      strict = false,
      nullable = true,
      canFail = true)
  public static long setOrTreatNull(long arguments, Heap heap, Heap out) {
    if (IntStream.of(0, 1, 3).anyMatch(i -> Composites.isNull(arguments, heap, i))) {
      return Routine.NULL;
    }
    long json = Composites.get(arguments, heap, 0);
    long path = Composites.get(arguments, heap, 1);
    long creates = Composites.get(arguments, heap, 3);
    if (!Composites.isNull(arguments, heap, 2) && !Composites.isNull(arguments, heap, 4)) {
      return set(json, heap, path, heap, Composites.get(arguments, heap, 2), heap, creates, out);
    }
    return switch (Words.toString(Composites.get(arguments, heap, 4), heap)) {
      case "use_json_null" -> set(json, heap, path, heap, Words.of("null", out), out, creates, out);
      case "delete_key" -> withoutPath(json, heap, path, heap, out);
      case "return_target" -> Words.copy(json, heap, out);
      case "raise_exception" ->
          throw SqlState.NULL_VALUE_NOT_ALLOWED.error("JSON value must not be null");
      default ->
          throw SqlState.INVALID_PARAMETER_VALUE.error(
              "null_value_treatment must be \"delete_key\", \"return_target\","
                  + " \"use_json_null\", or \"raise_exception\"");
    };
  }

  @Sql(
      value = "jsonb_insert(jsonb, text[], jsonb, boolean) jsonb",
      names = {"jsonb_in", "path", "replacement", "insert_after"},
      defaults = "false",
      canFail = true)
  public static long insert(
      long json,
      Heap heap,
      long path,
      Heap pathHeap,
      long value,
      Heap valueHeap,
      long after,
      Heap out) {
    Action action = after == 0 ? Action.INSERT_BEFORE : Action.INSERT_AFTER;
    return apply(json, heap, new Edit(path, pathHeap, action, Jsonb.of(value, valueHeap)), out);
  }

  private static List<Jsonb> asElements(Jsonb value) {
    return value instanceof Jsonb.Array array ? array.elements() : List.of(value);
  }

  private static long without(long json, Heap heap, Set<String> unwanted, Heap out) {
    Jsonb root = container(json, heap, "delete from");
    if (root instanceof Jsonb.Members members) {
      members.byKey().keySet().removeIf(unwanted::contains);
    } else {
      asElements(root)
          .removeIf(it -> it instanceof Jsonb.Text text && unwanted.contains(text.value()));
    }
    return root.toWord(out);
  }

  private static long apply(long json, Heap heap, Edit edit, Heap out) {
    requireList(edit.path, edit.heap);
    Jsonb root =
        container(json, heap, edit.action == Action.DELETE ? "delete path in" : "set path in");
    boolean isEmpty = Words.length(json) == "[]".length();
    Jsonb at = isEmpty && !edit.action.adds() ? null : root;
    for (int level = 0; at != null && level < Composites.count(edit.path, edit.heap); level++) {
      at = step(at, edit, level);
    }
    return JsonBuilders.shallow(root.toWord(out), out);
  }

  /** Makes the edit if this is the path's last step. Returns where the step leads, if anywhere. */
  private static @Nullable Jsonb step(Jsonb from, Edit edit, int level) {
    if (Composites.isNull(edit.path, edit.heap, level)) {
      throw SqlState.NULL_VALUE_NOT_ALLOWED.error(
          "path element at position " + (level + 1) + " is null");
    }
    long step = Composites.get(edit.path, edit.heap, level);
    String key = Words.toString(step, edit.heap);
    boolean isLast = level == Composites.count(edit.path, edit.heap) - 1;
    if (from instanceof Jsonb.Members members) {
      if (isLast) {
        editMember(members.byKey(), key, edit.action, edit.value);
      }
      return members.byKey().get(key);
    }
    if (!(from instanceof Jsonb.Array array)) {
      return null;
    }
    long index = JsonAccess.index(step, edit.heap);
    if (index == JsonAccess.NOT_AN_INDEX) {
      throw SqlState.INVALID_TEXT_REPRESENTATION.error(
          "path element at position " + (level + 1) + " is not an integer: \"" + key + '"');
    }
    List<Jsonb> elements = array.elements();
    if (isLast) {
      editElement(elements, index, edit.action, edit.value);
    }
    return isWithin(elements, index) ? elements.get(Math.floorMod(index, elements.size())) : null;
  }

  private static void editMember(
      Map<String, Jsonb> members, String key, Action action, Jsonb value) {
    switch (action) {
      case REPLACE -> members.replace(key, value);
      case SET -> members.put(key, value);
      case DELETE -> members.remove(key);
      case INSERT_BEFORE, INSERT_AFTER -> {
        if (members.putIfAbsent(key, value) != null) {
          throw SqlState.INVALID_PARAMETER_VALUE
              .error("cannot replace existing key")
              .hint("Try using the function jsonb_set to replace key value.");
        }
      }
    }
  }

  private static void editElement(List<Jsonb> elements, long index, Action action, Jsonb value) {
    if (!isWithin(elements, index)) {
      if (action.adds()) {
        elements.add(index < 0 ? 0 : elements.size(), value);
      }
      return;
    }
    int at = Math.floorMod(index, elements.size());
    switch (action) {
      case REPLACE, SET -> elements.set(at, value);
      case DELETE -> elements.remove(at);
      case INSERT_BEFORE -> elements.add(at, value);
      case INSERT_AFTER -> elements.add(at + 1, value);
    }
  }

  private static boolean isWithin(List<Jsonb> elements, long index) {
    return index >= -elements.size() && index < elements.size();
  }

  private static Jsonb container(long json, Heap heap, String action) {
    Jsonb root = Jsonb.of(json, heap);
    if (!(root instanceof Jsonb.Array || root instanceof Jsonb.Members)) {
      throw SqlState.INVALID_PARAMETER_VALUE.error("cannot " + action + " scalar");
    }
    return root;
  }

  private static void requireList(long array, Heap heap) {
    if (Composites.rank(array, heap) > 1) {
      throw SqlState.ARRAY_SUBSCRIPT_ERROR.error("wrong number of array subscripts");
    }
  }
}
