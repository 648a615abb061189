package io.serai.maintenance.demand;

import io.serai.core.table.Selection;
import java.util.List;

/** One read of a relation's old rows. A seek names the columns of its keys, and holds no keys. */
public record Lookup(long relation, Selection selection) {
  /** The ids of the columns of which it wants a range whose ends depend on the change. */
  public List<Integer> ranged() {
    return selection.bounds().stream()
        .filter(bound -> bound.low() == null && bound.high() == null)
        .map(Selection.Bound::columnId)
        .distinct()
        .toList();
  }
}
