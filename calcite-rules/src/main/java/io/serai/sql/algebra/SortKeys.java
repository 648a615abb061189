package io.serai.sql.algebra;

import io.serai.sql.plan.PlanNode.SortKey;
import java.util.List;
import org.apache.calcite.rel.RelFieldCollation;

/** Turns Calcite's sort keys into the engine's. */
public final class SortKeys {
  private SortKeys() {}

  public static List<SortKey> of(List<RelFieldCollation> keys) {
    return keys.stream()
        .map(
            key ->
                new SortKey(
                    key.getFieldIndex(),
                    key.getDirection().isDescending(),
                    key.nullDirection == RelFieldCollation.NullDirection.FIRST))
        .toList();
  }
}
