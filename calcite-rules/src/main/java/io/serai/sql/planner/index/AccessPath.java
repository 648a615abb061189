package io.serai.sql.planner.index;

import io.serai.catalog.Index;
import io.serai.core.table.IndexKey;
import io.serai.core.table.Seek;
import io.serai.sql.plan.IndexScan.Edge;
import io.serai.sql.plan.IndexScan.Sought;
import io.serai.sql.plan.IndexScan.Source;
import io.serai.sql.plan.IndexScan.Test;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One way to read a scan's rows through an index.
 *
 * @param wanted how many rows a walk must find
 */
record AccessPath(
    Index index, List<Sought> prefix, List<Edge> edges, Seek.@Nullable Walk walk, long wanted) {
  /** The lists of values for several columns are combined in at most this many ways. */
  private static final int MAX_COMBINATIONS = 1000;

  /**
   * The longest prefix of the index for which values are known.
   *
   * @param joined by column id, the column of another input whose values the rows must have
   */
  static AccessPath of(Index index, ScanFacts facts, Map<Integer, Sought> joined) {
    List<Sought> prefix = new ArrayList<>();
    for (IndexKey key : index.keys()) {
      int id = key.columnId();
      Sought next =
          facts.isFixed(id) || !joined.containsKey(id) ? facts.sought().get(id) : joined.get(id);
      if (next == null || !mayCombine(prefix, next)) {
        break;
      }
      prefix.add(next);
    }
    return new AccessPath(index, prefix, facts.edges(), null, 0);
  }

  /**
   * The same path, walked until it has found the first rows in an order. Null if the index does not
   * have that order.
   */
  @Nullable AccessPath walking(ScanFacts facts, List<IndexKey> order, long rows) {
    List<IndexKey> open = order.stream().filter(key -> !facts.isFixed(key.columnId())).toList();
    List<IndexKey> keys = index.keys();
    int from = 0;
    while (from < keys.size()
        && !open.isEmpty()
        && keys.get(from).columnId() != open.get(0).columnId()) {
      from++;
    }
    if (open.isEmpty() || from > prefix.size() || from == keys.size()) {
      return null;
    }
    boolean backward = keys.get(from).descending() != open.get(0).descending();
    int to = from;
    int matched = 0;
    for (; to < keys.size() && matched < open.size(); to++) {
      IndexKey key = backward ? keys.get(to).reversed() : keys.get(to);
      if (sortsAs(key, open.get(matched), facts)) {
        matched++;
      } else if (!facts.isFixed(key.columnId())) {
        break;
      }
    }
    Seek.Walk through = new Seek.Walk(from, to, backward, matched < open.size());
    return matched == 0 ? null : new AccessPath(index, prefix, edges, through, rows);
  }

  /** The bounds of the column after the prefix. */
  List<Edge> range() {
    return prefix.size() == index.keys().size()
        ? List.of()
        : edges.stream()
            .filter(it -> it.columnId() == index.keys().get(prefix.size()).columnId())
            .toList();
  }

  /** Whether it reads less than the whole index. */
  boolean narrows() {
    return !prefix.isEmpty() || range().stream().anyMatch(edge -> edge.test() != Test.NOT_NULL);
  }

  boolean isJoined() {
    return prefix.stream().anyMatch(Sought::isJoined);
  }

  /** Whether it finds at most one row. */
  boolean isPointRead() {
    return index.isPrimaryKey()
        && prefix.size() == index.keys().size()
        && prefix.stream().allMatch(Sought::isSingle);
  }

  private static boolean sortsAs(IndexKey key, IndexKey wanted, ScanFacts facts) {
    return key.columnId() == wanted.columnId()
        && key.descending() == wanted.descending()
        && (key.nullsFirst() == wanted.nullsFirst() || facts.isNotNull(key.columnId()));
  }

  /** The columns of one input come as whole rows. A list of unknown length meets no other list. */
  private static boolean mayCombine(List<Sought> prefix, Sought next) {
    long combinations = next.values().size();
    for (Sought earlier : prefix) {
      if (earlier.isSingle() || next.isSingle() || (earlier.isJoined() && next.isJoined())) {
        continue;
      }
      combinations *= earlier.values().size();
      if (earlier.source() != next.source()
          || next.source() == Source.ELEMENTS
          || combinations > MAX_COMBINATIONS) {
        return false;
      }
    }
    return true;
  }
}
