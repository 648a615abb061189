package io.serai.sql.plan;

import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.table.Selection.Bound;
import io.serai.core.type.Type;
import io.serai.core.value.Value;
import io.serai.sql.plan.IndexScan.Edge;
import java.util.Arrays;
import java.util.List;

/** Turns what a plan knows of a column into bounds, once its constants have their values. */
public final class Edges {
  /** No byte of UTF-8 is as great. */
  private static final byte BEYOND_TEXT = (byte) 0xFF;

  private Edges() {}

  /** Returns false, and adds nothing, if no row can pass the test. */
  public static boolean addBounds(Edge edge, List<Bound> bounds) {
    Value value = ((Expr.Constant) edge.value()).value();
    int id = edge.columnId();
    return !value.isNull()
        && bounds.add(
            switch (edge.test()) {
              case EQUAL -> new Bound(id, value, value);
              case ABOVE -> new Bound(id, value, null, true);
              case AT_LEAST -> new Bound(id, value, null);
              case BELOW -> new Bound(id, null, value, true);
              case AT_MOST -> new Bound(id, null, value);
              case NOT_NULL -> new Bound(id, null, null);
              case STARTS_WITH -> startingWith(id, Words.toBytes(value.word(), value.heap()));
              case LIKE -> startingWith(id, fixedStart(Words.toBytes(value.word(), value.heap())));
            });
  }

  private static Bound startingWith(int columnId, byte[] start) {
    byte[] end = Arrays.copyOf(start, start.length + 1);
    end[start.length] = BEYOND_TEXT;
    return new Bound(columnId, text(start), text(end));
  }

  /** What a LIKE pattern has before its first wildcard. */
  private static byte[] fixedStart(byte[] pattern) {
    byte[] start = new byte[pattern.length];
    int length = 0;
    for (int at = 0; at < pattern.length && pattern[at] != '%' && pattern[at] != '_'; at++) {
      if (pattern[at] != '\\' || ++at < pattern.length) {
        start[length++] = pattern[at];
      }
    }
    return Arrays.copyOf(start, length);
  }

  private static Value text(byte[] bytes) {
    Heap heap = new Heap();
    return Value.of(Type.TEXT, Words.of(bytes, heap), heap);
  }
}
