package io.serai.sql.function.json;

import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.error.SqlState;
import io.serai.core.type.Kind;
import io.serai.core.value.Composites;
import io.serai.core.value.Jsonb;
import io.serai.sql.function.CallSite;
import io.serai.sql.function.Sql;
import io.serai.sql.function.Zoned;
import io.serai.sql.function.text.Slices;

/** Makes {@code json} and {@code jsonb} from SQL's values. */
public final class JsonBuilders {
  private static final String ON_NEW_LINE = ",\n ";

  private JsonBuilders() {}

  /** Writes the first operand of a call, and makes what is written its result. */
  public static final class Output implements Zoned {
    private final JsonWriter writer;
    private final boolean isJsonb;
    private final Heap text = new Heap();

    public Output(CallSite site) {
      writer = new JsonWriter(site.operand(0).type(), site.zone());
      isJsonb = site.result().kind() == Kind.JSONB;
    }

    private Heap start(String opening) {
      text.truncate(0);
      Slices.append(opening, text);
      return text;
    }

    private long finish(String closing, Heap out) {
      Slices.append(closing, text);
      long json = Words.finish(text, 0);
      return isJsonb ? Jsonb.of(json, text).toWord(out) : shallow(Words.copy(json, text, out), out);
    }
  }

  @Sql(
      value = {"to_json(anyelement) json", "to_jsonb(anyelement) jsonb"},
      canFail = true)
  public static long toJson(long value, Heap heap, Output output, Heap out) {
    return onLines(value, heap, 0, output, out);
  }

  @Sql(
      value = {"array_to_json(anyarray, boolean) json", "row_to_json(record, boolean) json"},
      defaults = "false",
      canFail = true)
  public static long onLines(long value, Heap heap, long pretty, Output output, Heap out) {
    output.writer.write(value, heap, pretty == 0 ? "," : ON_NEW_LINE, output.start(""));
    return output.finish("", out);
  }

  @Sql({"json_build_array() json", "jsonb_build_array() jsonb"})
  public static long emptyArray(Heap out) {
    return Words.of("[]", out);
  }

  @Sql({"json_build_object() json", "jsonb_build_object() jsonb"})
  public static long emptyObject(Heap out) {
    return Words.of("{}", out);
  }

  @Sql(
      value = {"json_build_array(any...) json", "jsonb_build_array(any...) jsonb"},
      canFail = true)
  public static long array(long values, Heap heap, Output output, Heap out) {
    Heap text = output.start("[");
    for (int i = 0; i < Composites.count(values, heap); i++) {
      Slices.append(i == 0 ? "" : ", ", text);
      output.writer.writeMember(values, heap, i, text);
    }
    return output.finish("]", out);
  }

  @Sql(
      value = {"json_build_object(any...) json", "jsonb_build_object(any...) jsonb"},
      canFail = true)
  public static long object(long pairs, Heap heap, Output output, Heap out) {
    if (Composites.count(pairs, heap) % 2 != 0) {
      throw SqlState.INVALID_PARAMETER_VALUE
          .error("argument list must have even number of elements")
          .hint("The arguments must consist of alternating keys and values.");
    }
    output.start("{");
    for (int i = 0; i < Composites.count(pairs, heap); i += 2) {
      if (Composites.isNull(pairs, heap, i)) {
        throw SqlState.INVALID_PARAMETER_VALUE
            .error("argument " + (i + 1) + " cannot be null")
            .hint("Object keys should be text.");
      }
      writePair(pairs, heap, i, pairs, heap, i + 1, output);
    }
    return output.finish("}", out);
  }

  @Sql(
      value = {"json_object(text[]) json", "jsonb_object(text[]) jsonb"},
      canFail = true)
  public static long objectOfPairs(long pairs, Heap heap, Output output, Heap out) {
    int rank = Composites.rank(pairs, heap);
    if (rank > 2 || (rank == 2 && Composites.length(pairs, heap, 1) != 2)) {
      throw SqlState.ARRAY_SUBSCRIPT_ERROR.error("array must have two columns");
    }
    if (Composites.count(pairs, heap) % 2 != 0) {
      throw SqlState.ARRAY_SUBSCRIPT_ERROR.error("array must have even number of elements");
    }
    output.start("{");
    for (int i = 0; i < Composites.count(pairs, heap); i += 2) {
      writePair(pairs, heap, i, pairs, heap, i + 1, output);
    }
    return output.finish("}", out);
  }

  @Sql(
      value = {"json_object(text[], text[]) json", "jsonb_object(text[], text[]) jsonb"},
      canFail = true)
  public static long objectOfLists(
      long keys, Heap keyHeap, long values, Heap valueHeap, Output output, Heap out) {
    if (Composites.rank(keys, keyHeap) > 1
        || Composites.rank(values, valueHeap) > 1
        || Composites.count(keys, keyHeap) != Composites.count(values, valueHeap)) {
      throw SqlState.ARRAY_SUBSCRIPT_ERROR.error("mismatched array dimensions");
    }
    output.start("{");
    for (int i = 0; i < Composites.count(keys, keyHeap); i++) {
      writePair(keys, keyHeap, i, values, valueHeap, i, output);
    }
    return output.finish("}", out);
  }

  /** Refuses a result that is nested more deeply than an input may be. */
  public static long shallow(long json, Heap heap) {
    if (Words.length(json) <= 2 * Jsonb.MAX_DEPTH) {
      return json;
    }
    byte[] bytes = heap.bytes();
    int end = Words.offset(json) + Words.length(json);
    for (int at = Words.offset(json), depth = 0; at < end; ) {
      depth += Strings.nesting(bytes[at]);
      if (depth > Jsonb.MAX_DEPTH) {
        throw Jsonb.tooDeep();
      }
      at = bytes[at] == '"' ? Strings.end(bytes, at) : at + 1;
    }
    return json;
  }

  private static void writePair(
      long keys, Heap keyHeap, int key, long values, Heap valueHeap, int value, Output output) {
    if (Composites.isNull(keys, keyHeap, key)) {
      throw SqlState.NULL_VALUE_NOT_ALLOWED.error("null value not allowed for object key");
    }
    Slices.append(key == 0 ? "" : ", ", output.text);
    output.writer.writeKey(keys, keyHeap, key, output.text);
    Slices.append(" : ", output.text);
    output.writer.writeMember(values, valueHeap, value, output.text);
  }
}
