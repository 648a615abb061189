package io.serai.benchmarks.steady;

import com.google.common.primitives.Doubles;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** How long each transaction takes from its commit to the subscriber. They count up from 0. */
final class Freshness {
  private final Deque<Long> underWay = new ArrayDeque<>();
  private final List<Double> millis = new ArrayList<>();

  synchronized void committing() {
    underWay.add(System.nanoTime());
  }

  /** All transactions up to this one have arrived. */
  synchronized void arrived(long number) {
    while (millis.size() <= number) {
      millis.add((System.nanoTime() - underWay.remove()) / 1e6);
    }
  }

  /** How long the oldest transaction that has not arrived has been under way. */
  synchronized double lagMillis() {
    return underWay.isEmpty() ? 0 : (System.nanoTime() - underWay.element()) / 1e6;
  }

  synchronized int arrivals() {
    return millis.size();
  }

  /** The times of some that have arrived. */
  synchronized double[] millis(int from, int to) {
    return Doubles.toArray(millis.subList(from, to));
  }
}
