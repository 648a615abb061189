package io.serai.sql.planner.pushdown;

import io.serai.core.type.Type;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.planner.rel.Constraints;
import io.serai.sql.planner.scalar.Keys;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Keeps pruning from changing an order. Rows with equal keys are ordered by their columns from left
 * to right, so two readers of one subquery would otherwise number or cut its rows differently.
 */
public final class Ties {
  private Ties() {}

  /**
   * The keys, the columns that are read, and those that decide in which order the latter come: all
   * to their left, until the rows are told apart.
   */
  public static ImmutableBitSet deciding(
      RelNode input, ImmutableBitSet keys, ImmutableBitSet read) {
    List<Type> types = RelTypes.typesOf(input);
    int last = -1;
    for (int column : read) {
      last = keys.get(column) && !Keys.hasVariants(types.get(column)) ? last : column;
    }
    ImmutableBitSet compared = keys;
    for (int column = 0; column < last; column++) {
      boolean isUnread = !read.get(column) && !keys.get(column);
      if (isUnread && Constraints.isUnique(input, compared)) {
        break;
      }
      compared = compared.set(column);
    }
    return compared.union(read);
  }
}
