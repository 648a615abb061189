package io.serai.sql.function.comparison;

import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.error.SqlState;
import io.serai.core.type.Type;
import io.serai.core.value.CompositeBuilder;
import io.serai.core.value.Composites;
import io.serai.sql.function.CallSite;
import io.serai.sql.function.Sql;

/** Counts NULLs, and lists an enum's labels. */
public final class Inspection {
  private Inspection() {}

  /** The labels of the enum that a call's first argument has as its type. */
  public static final class Labels {
    private final Heap heap = new Heap();
    private final long[] words;
    private final CompositeBuilder array = new CompositeBuilder(Type.arrayOf(Type.TEXT));

    public Labels(CallSite site) {
      words =
          site.operand(0).type().member(0).labels().stream()
              .mapToLong(it -> Words.of(it, heap))
              .toArray();
    }

    private long get(int index, Heap out) {
      if (words.length == 0) {
        throw SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE.error("the enum contains no values");
      }
      return Words.copy(words[index], heap, out);
    }

    /** The index of an argument among the labels, or another if it is NULL or absent. */
    private int indexOf(long arguments, Heap from, int argument, int otherwise) {
      boolean given =
          Composites.count(arguments, from) == 2 && !Composites.isNull(arguments, from, argument);
      for (int i = 0; given && i < words.length; i++) {
        if (Words.same(words[i], heap, Composites.get(arguments, from, argument), from)) {
          return i;
        }
      }
      return otherwise;
    }
  }

  @Sql("num_nulls(any...) integer")
  public static long nulls(long values, Heap heap) {
    int count = 0;
    for (int i = 0; i < Composites.count(values, heap); i++) {
      count += Composites.isNull(values, heap, i) ? 1 : 0;
    }
    return count;
  }

  @Sql("num_nonnulls(any...) integer")
  public static long nonNulls(long values, Heap heap) {
    return Composites.count(values, heap) - nulls(values, heap);
  }

  @Sql(value = "enum_first(enum) enum", strict = false, canFail = true)
  public static long first(long unused, Labels labels, Heap out) {
    return labels.get(0, out);
  }

  @Sql(value = "enum_last(enum) enum", strict = false, canFail = true)
  public static long last(long unused, Labels labels, Heap out) {
    return labels.get(labels.words.length - 1, out);
  }

  @Sql(
      value = {"enum_range(enum) anyarray", "enum_range(enum, enum) anyarray"},
      strict = false)
  public static long range(long bounds, Heap heap, Labels labels, Heap out) {
    int last = labels.indexOf(bounds, heap, 1, labels.words.length - 1);
    labels.array.start();
    for (int i = labels.indexOf(bounds, heap, 0, 0); i <= last; i++) {
      labels.array.add(labels.words[i], labels.heap);
    }
    return labels.array.finish(out);
  }
}
