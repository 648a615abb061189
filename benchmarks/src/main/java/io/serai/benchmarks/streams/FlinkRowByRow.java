package io.serai.benchmarks.streams;

import io.serai.benchmarks.run.Job;
import java.util.List;
import java.util.Map;

/**
 * Flink without mini-batches, with the best parallelism and join strategy for the shortest stream.
 * It gives a measurement for each size.
 */
public record FlinkRowByRow(List<Workload> sizes, List<View> views, double limitSeconds)
    implements Job<Map<View, List<Measurement>>> {
  @Override
  public Map<View, List<Measurement>> run() throws Exception {
    return new FlinkMeasuring(
            sizes, new FlinkTuning(sizes.get(0), views, false).run(), limitSeconds)
        .run();
  }
}
