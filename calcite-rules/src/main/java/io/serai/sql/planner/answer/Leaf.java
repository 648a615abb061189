package io.serai.sql.planner.answer;

import io.serai.sql.algebra.RelationScan;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/** An input of a select: a table, or a subquery of any shape. Equal if it is computed alike. */
record Leaf(RelNode node, int hash) {
  static List<Leaf> of(List<RelNode> inputs) {
    return inputs.stream().map(Leaf::of).toList();
  }

  static Leaf of(RelNode node) {
    return new Leaf(
        node,
        node instanceof RelationScan scan
            ? Long.hashCode(scan.stored().id())
            : node.deepHashCode());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof Leaf that) || hash != that.hash) {
      return false;
    }
    return (node instanceof RelationScan scan && that.node instanceof RelationScan otherScan)
        ? scan.stored().id() == otherScan.stored().id()
        : node.deepEquals(that.node);
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
