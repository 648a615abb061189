package io.serai.benchmarks.operators;

import com.google.common.math.Quantiles;
import io.serai.benchmarks.run.Job;
import io.serai.benchmarks.run.Scratch;
import io.serai.benchmarks.run.Timelines;
import io.serai.warehouse.Warehouse;
import io.serai.warehouse.jmx.TimelineMXBean;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import javax.management.JMException;

/**
 * Times one-row commits under each view, at two sizes that take turns in one warehouse. The time is
 * what the timeline reports for stepping the views, which leaves out the log's sync.
 *
 * @param rounds how many rows are deleted and inserted again, after as many to warm up
 */
record OneRowChanges(List<Subject> subjects, int rows, int rounds)
    implements Job<List<OneRowChanges.Timing>> {
  static final int GROWTH = 10;

  /** Median microseconds at each size, and the seconds that the larger view took to fill. */
  record Timing(String name, double small, double large, double fillSeconds)
      implements Serializable {}

  @Override
  public List<Timing> run() throws IOException, JMException {
    try (Scratch scratch = Scratch.create();
        Warehouse warehouse = Warehouse.open(scratch.folder())) {
      Stock small = new Stock(warehouse, "small", rows);
      Stock large = new Stock(warehouse, "large", GROWTH * rows);
      TimelineMXBean timeline = Timelines.only();
      List<Timing> timings = new ArrayList<>();
      for (Subject subject : subjects) {
        timings.add(measure(subject, small, large, timeline));
        System.err.println(timings.get(timings.size() - 1));
      }
      return timings;
    }
  }

  private Timing measure(Subject subject, Stock small, Stock large, TimelineMXBean timeline) {
    small.createView(subject);
    long start = System.nanoTime();
    large.createView(subject);
    double fillSeconds = (System.nanoTime() - start) / 1e9;
    List<Double> atSmall = new ArrayList<>();
    List<Double> atLarge = new ArrayList<>();
    for (int round = 0; round < 2 * rounds; round++) {
      atSmall.add(microsOfAChange(small, subject, timeline));
      atLarge.add(microsOfAChange(large, subject, timeline));
    }
    small.verify(subject);
    small.dropView();
    large.dropView();
    return new Timing(subject.name(), median(atSmall), median(atLarge), fillSeconds);
  }

  private double median(List<Double> micros) {
    return Quantiles.median().compute(micros.subList(rounds, micros.size()));
  }

  private static double microsOfAChange(Stock stock, Subject subject, TimelineMXBean timeline) {
    long before = timeline.getMaintenanceNanos();
    stock.changeTwice(subject.change());
    return (timeline.getMaintenanceNanos() - before) / 2e3;
  }

  @Override
  public String toString() {
    return "One-row changes under %d views".formatted(subjects.size());
  }
}
