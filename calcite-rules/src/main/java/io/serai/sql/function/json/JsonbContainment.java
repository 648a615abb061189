package io.serai.sql.function.json;

import static io.serai.sql.function.json.Document.NONE;

import io.serai.core.column.Heap;
import io.serai.core.value.Composites;
import io.serai.sql.function.Slow;
import io.serai.sql.function.Sql;

/** Tests what a {@code jsonb} value contains, without building a tree. */
@Slow
public final class JsonbContainment {
  private JsonbContainment() {}

  @Sql({"?(jsonb, text) boolean", "jsonb_exists(jsonb, text) boolean"})
  public static boolean has(long json, Heap heap, long text, Heap textHeap, Document in) {
    int root = in.load(json, heap);
    if (in.sort(root) == Sort.OBJECT) {
      return in.member(root, text, textHeap) != NONE;
    }
    boolean isArray = in.sort(root) == Sort.ARRAY;
    for (int at = isArray ? in.first(root) : root; at != NONE; at = isArray ? in.next(at) : NONE) {
      if (in.sort(at) == Sort.STRING && in.spells(at, text, textHeap)) {
        return true;
      }
    }
    return false;
  }

  @Sql({"?|(jsonb, text[]) boolean", "jsonb_exists_any(jsonb, text[]) boolean"})
  public static boolean hasAny(long json, Heap heap, long texts, Heap textHeap, Document in) {
    return someIs(true, json, heap, texts, textHeap, in);
  }

  @Sql({"?&(jsonb, text[]) boolean", "jsonb_exists_all(jsonb, text[]) boolean"})
  public static boolean hasAll(long json, Heap heap, long texts, Heap textHeap, Document in) {
    return !someIs(false, json, heap, texts, textHeap, in);
  }

  @Sql({"@>(jsonb, jsonb) boolean", "jsonb_contains(jsonb, jsonb) boolean"})
  public static boolean contains(
      long whole, Heap wholeHeap, long part, Heap partHeap, Document outer, Document inner) {
    int root = outer.load(whole, wholeHeap);
    int sought = inner.load(part, partHeap);
    boolean seeksElement = outer.sort(root) == Sort.ARRAY && inner.sort(sought).isScalar();
    return seeksElement
        ? anElementCovers(outer, root, inner, sought)
        : covers(outer, root, inner, sought);
  }

  @Sql({"<@(jsonb, jsonb) boolean", "jsonb_contained(jsonb, jsonb) boolean"})
  public static boolean isContained(
      long part, Heap partHeap, long whole, Heap wholeHeap, Document inner, Document outer) {
    return contains(whole, wholeHeap, part, partHeap, outer, inner);
  }

  private static boolean someIs(
      boolean present, long json, Heap heap, long texts, Heap textHeap, Document in) {
    for (int i = 0; i < Composites.count(texts, textHeap); i++) {
      if (!Composites.isNull(texts, textHeap, i)
          && has(json, heap, Composites.get(texts, textHeap, i), textHeap, in) == present) {
        return true;
      }
    }
    return false;
  }

  private static boolean covers(Document outer, int value, Document inner, int sought) {
    Sort sort = inner.sort(sought);
    if (sort != outer.sort(value) || sort.isScalar()) {
      return sort == outer.sort(value) && outer.sameScalar(value, inner, sought);
    }
    if (sort == Sort.OBJECT) {
      return coversMembers(outer, value, inner, sought);
    }
    int element = inner.first(sought);
    while (element != NONE && anElementCovers(outer, value, inner, element)) {
      element = inner.next(element);
    }
    return element == NONE;
  }

  /** Both objects have their keys in one order. */
  private static boolean coversMembers(Document outer, int object, Document inner, int sought) {
    int key = outer.first(object);
    for (int wanted = inner.first(sought); wanted != NONE; wanted = inner.nextKey(wanted)) {
      while (key != NONE && !outer.sameScalar(key, inner, wanted)) {
        key = outer.nextKey(key);
      }
      if (key == NONE || !covers(outer, outer.valueOf(key), inner, inner.valueOf(wanted))) {
        return false;
      }
    }
    return true;
  }

  private static boolean anElementCovers(Document outer, int array, Document inner, int sought) {
    int element = outer.first(array);
    while (element != NONE && !covers(outer, element, inner, sought)) {
      element = outer.next(element);
    }
    return element != NONE;
  }
}
