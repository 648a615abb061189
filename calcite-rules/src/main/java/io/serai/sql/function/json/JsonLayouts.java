package io.serai.sql.function.json;

import static io.serai.sql.function.json.Document.NONE;

import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.sql.function.Sql;
import io.serai.sql.function.text.Slices;

/** Writes a value again: indented, or without the members that are null. */
public final class JsonLayouts {
  private static final String INDENT = "    ";

  private JsonLayouts() {}

  /** Room for the text of a string. */
  public static final class Scratch {
    private final Heap heap = new Heap();
  }

  @Sql("jsonb_pretty(jsonb) text")
  public static long pretty(long json, Heap heap, Document in, Heap out) {
    int offset = out.size();
    indent(in, in.load(json, heap), 0, out);
    return Words.finish(out, offset);
  }

  @Sql(
      value = {"json_strip_nulls(json) json", "jsonb_strip_nulls(jsonb) jsonb"},
      canFail = true)
  public static long stripNulls(long json, Heap heap, Document in, Scratch scratch, Heap out) {
    int offset = out.size();
    strip(in, in.load(json, heap), scratch.heap, out);
    return Words.finish(out, offset);
  }

  private static void indent(Document in, int value, int depth, Heap out) {
    if (in.sort(value).isScalar()) {
      in.appendJson(value, out);
      return;
    }
    boolean isObject = in.sort(value) == Sort.OBJECT;
    Slices.append(isObject ? '{' : '[', out);
    for (int at = in.first(value); at != NONE; ) {
      newLine(depth + 1, out);
      if (isObject) {
        in.appendJson(at, out);
        Slices.append(": ", out);
        at = in.valueOf(at);
      }
      indent(in, at, depth + 1, out);
      at = in.next(at);
      Slices.append(at == NONE ? "" : ",", out);
    }
    newLine(depth, out);
    Slices.append(isObject ? '}' : ']', out);
  }

  private static void newLine(int depth, Heap out) {
    Slices.append('\n', out);
    for (int i = 0; i < depth; i++) {
      Slices.append(INDENT, out);
    }
  }

  private static void strip(Document in, int value, Heap room, Heap out) {
    Sort sort = in.sort(value);
    if (sort == Sort.STRING) {
      room.truncate(0);
      Strings.quote(in.text(value, room), room, out);
    } else if (sort.isScalar()) {
      in.appendJson(value, out);
    } else {
      stripWithin(in, value, sort == Sort.OBJECT, room, out);
    }
  }

  private static void stripWithin(
      Document in, int container, boolean isObject, Heap room, Heap out) {
    Slices.append(isObject ? '{' : '[', out);
    String separator = "";
    for (int at = in.first(container); at != NONE; ) {
      int value = isObject ? in.valueOf(at) : at;
      if (!isObject || in.sort(value) != Sort.NULL) {
        Slices.append(separator, out);
        separator = in.isJsonb() ? ", " : ",";
        if (isObject) {
          strip(in, at, room, out);
          Slices.append(in.isJsonb() ? ": " : ":", out);
        }
        strip(in, value, room, out);
      }
      at = in.next(value);
    }
    Slices.append(isObject ? '}' : ']', out);
  }
}
