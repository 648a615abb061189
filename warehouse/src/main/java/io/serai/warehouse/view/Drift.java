package io.serai.warehouse.view;

import java.util.Map;

/** Watches the sizes of a plan's inputs. It is asked about once a second. */
final class Drift {
  private static final double FAR = 4;

  /** Below this, any plan is quick. */
  private static final long FEW_ROWS = 1_000;

  /** A load that is still going on would outgrow a new plan as well. */
  private static final double SETTLED = 1.02;

  private static final int MAX_WAITS = 30;

  private Map<Long, Long> planned;
  private Map<Long, Long> seen;
  private int waits;

  Drift(Map<Long, Long> planned) {
    this.planned = planned;
    this.seen = planned;
  }

  /** True at most once for the same sizes, so that a failed attempt is not repeated. */
  boolean callsForPlanning(Map<Long, Long> now) {
    Map<Long, Long> before = seen;
    seen = now;
    waits = differ(planned, seen, FAR) ? waits + 1 : 0;
    if (waits == 0 || (waits < MAX_WAITS && differ(before, seen, SETTLED))) {
      return false;
    }
    planned = seen;
    return true;
  }

  private static boolean differ(Map<Long, Long> a, Map<Long, Long> b, double factor) {
    for (Map.Entry<Long, Long> size : a.entrySet()) {
      long other = b.getOrDefault(size.getKey(), 0L);
      long larger = Math.max(size.getValue(), other);
      if (larger >= FEW_ROWS && larger >= factor * Math.min(size.getValue(), other)) {
        return true;
      }
    }
    return false;
  }
}
