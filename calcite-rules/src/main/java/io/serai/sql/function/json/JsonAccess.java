package io.serai.sql.function.json;

import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.error.SqlState;
import io.serai.core.value.Composites;
import io.serai.sql.function.Sql;
import io.serai.sql.function.text.Slices;

/** Reads parts of {@code json} and {@code jsonb} values, without building a tree. */
public final class JsonAccess {
  /** No index has this value. */
  static final long NOT_AN_INDEX = Long.MIN_VALUE;

  private JsonAccess() {}

  @Sql(
      value = {"->(json, text) json", "->(jsonb, text) jsonb"},
      nullable = true)
  public static long member(long json, Heap heap, long key, Heap keyHeap, Document in, Heap out) {
    return in.json(in.member(in.load(json, heap), key, keyHeap), out);
  }

  @Sql(
      value = {"->>(json, text) text", "->>(jsonb, text) text"},
      nullable = true,
      canFail = true)
  public static long memberText(
      long json, Heap heap, long key, Heap keyHeap, Document in, Heap out) {
    return in.text(in.member(in.load(json, heap), key, keyHeap), out);
  }

  @Sql(
      value = {"->(json, integer) json", "->(jsonb, integer) jsonb"},
      nullable = true)
  public static long element(long json, Heap heap, long index, Document in, Heap out) {
    return in.json(elementOfRoot(in, in.load(json, heap), index), out);
  }

  @Sql(
      value = {"->>(json, integer) text", "->>(jsonb, integer) text"},
      nullable = true,
      canFail = true)
  public static long elementText(long json, Heap heap, long index, Document in, Heap out) {
    return in.text(elementOfRoot(in, in.load(json, heap), index), out);
  }

  @Sql(
      value = {
        "#>(json, text[]) json",
        "#>(jsonb, text[]) jsonb",
        "json_extract_path(json, text...) json",
        "jsonb_extract_path(jsonb, text...) jsonb"
      },
      nullable = true)
  public static long path(long json, Heap heap, long path, Heap pathHeap, Document in, Heap out) {
    return in.json(follow(in, in.load(json, heap), path, pathHeap), out);
  }

  @Sql(
      value = {
        "#>>(json, text[]) text",
        "#>>(jsonb, text[]) text",
        "json_extract_path_text(json, text...) text",
        "jsonb_extract_path_text(jsonb, text...) text"
      },
      nullable = true,
      canFail = true)
  public static long pathText(
      long json, Heap heap, long path, Heap pathHeap, Document in, Heap out) {
    return in.text(follow(in, in.load(json, heap), path, pathHeap), out);
  }

  @Sql({"json_typeof(json) text", "jsonb_typeof(jsonb) text"})
  public static long typeOf(long json, Heap heap, Document in, Heap out) {
    int offset = out.size();
    Slices.append(in.sort(in.load(json, heap)).label, out);
    return Words.finish(out, offset);
  }

  @Sql(
      value = {"json_array_length(json) integer", "jsonb_array_length(jsonb) integer"},
      canFail = true)
  public static long length(long json, Heap heap, Document in) {
    return in.length(require(Sort.ARRAY, "get array length of", in, json, heap));
  }

  /** The root, which must be of some sort for what is to be done with it. */
  static int require(Sort sort, String action, Document in, long json, Heap heap) {
    return require(sort, action, in, in.load(json, heap));
  }

  static int require(Sort sort, String action, Document in, int value) {
    Sort found = in.sort(value);
    if (found != sort) {
      throw SqlState.INVALID_PARAMETER_VALUE.error(
          "cannot " + action + (found.isScalar() ? " a scalar" : " an " + found.label));
    }
    return value;
  }

  /** The integer that a step of a path spells, or {@link #NOT_AN_INDEX}. */
  static long index(long step, Heap heap) {
    int length = Words.length(step);
    int at = 0;
    while (at < length && Character.isWhitespace(Words.byteAt(step, heap, at))) {
      at++;
    }
    byte sign = at < length ? Words.byteAt(step, heap, at) : 0;
    int firstDigit = sign == '-' || sign == '+' ? at + 1 : at;
    long index = 0;
    for (at = firstDigit; at < length && index == (int) index; at++) {
      int digit = Words.byteAt(step, heap, at) - '0';
      if (digit < 0 || digit > 9) {
        return NOT_AN_INDEX;
      }
      index = 10 * index + (sign == '-' ? -digit : digit);
    }
    return at > firstDigit && index == (int) index ? index : NOT_AN_INDEX;
  }

  /** A lone scalar of {@code jsonb} counts as an array of one. */
  private static int elementOfRoot(Document in, int root, long index) {
    return in.isJsonb() && in.sort(root).isScalar() && (index == 0 || index == -1)
        ? root
        : in.element(root, index);
  }

  private static int follow(Document in, int root, long path, Heap heap) {
    int at = Composites.hasNulls(path, heap) ? Document.NONE : root;
    for (int i = 0; at != Document.NONE && i < Composites.count(path, heap); i++) {
      long step = Composites.get(path, heap, i);
      at =
          in.sort(at) == Sort.ARRAY ? in.element(at, index(step, heap)) : in.member(at, step, heap);
    }
    return at;
  }
}
