package io.serai.benchmarks.streams;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.flink.api.common.JobID;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.jobmaster.JobResult;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;

/** A cluster in this JVM, which listens on loopback only. */
final class FlinkCluster implements AutoCloseable {
  private static final String LOOPBACK = "127.0.0.1";
  private static final List<String> ADDRESSES =
      List.of(
          "rest.address",
          "rest.bind-address",
          "jobmanager.rpc.address",
          "jobmanager.bind-host",
          "taskmanager.host",
          "taskmanager.bind-host");

  private final MiniCluster cluster;

  FlinkCluster() throws Exception {
    Configuration options = new Configuration();
    options.setString("security.delegation.tokens.enabled", "false");
    options.setString("rest.bind-port", "0");
    ADDRESSES.forEach(address -> options.setString(address, LOOPBACK));
    this.cluster =
        new MiniCluster(
            new MiniClusterConfiguration.Builder()
                .setConfiguration(options)
                .setCommonBindAddress(LOOPBACK)
                .setNumSlotsPerTaskManager(FlinkSettings.MAX_PARALLELISM)
                .build());
    cluster.start();
  }

  @Override
  public void close() {
    cluster.closeAsync().join();
  }

  /** Runs a job, and stops it at the limit. Its start does not count. */
  boolean endsWithin(JobGraph graph, FlinkRun run, double limitSeconds)
      throws ExecutionException, InterruptedException {
    JobID job = cluster.submitJob(graph).get().getJobID();
    CompletableFuture<JobResult> done = cluster.requestJobResult(job);
    CompletableFuture.anyOf(run.startedAt(), done).get();
    try {
      done.get((long) (limitSeconds * 1000), TimeUnit.MILLISECONDS);
    } catch (TimeoutException slow) {
      // Cancelling fails if the job has just ended.
      cluster.cancelJob(job).handle((asked, failure) -> true).thenCompose(asked -> done).get();
      return done.get().isSuccess();
    }
    if (!done.get().isSuccess()) {
      throw new ExecutionException(done.get().getSerializedThrowable().orElse(null));
    }
    return true;
  }
}
