package io.serai.modeling.startable.advice;

import java.util.Comparator;

/** How many runs of queries filter, group and order by something. */
record Demand(long filters, long groupings, long orderings) {
  static final Demand NONE = new Demand(0, 0, 0);

  /** Filters come first, since only they let a scan skip rows. */
  static final Comparator<Demand> GREATEST_FIRST =
      Comparator.comparingLong(Demand::filters).thenComparingLong(Demand::uses).reversed();

  long uses() {
    return filters + groupings + orderings;
  }

  Demand plus(Demand other) {
    return new Demand(
        filters + other.filters, groupings + other.groupings, orderings + other.orderings);
  }
}
