package io.serai.benchmarks.tpch;

import static java.util.Objects.requireNonNull;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.flink.api.common.JobID;
import org.apache.flink.api.common.TaskInfo;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.jobmaster.JobResult;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.ProcessFunction;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.TableDescriptor;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.runtime.typeutils.InternalTypeInfo;
import org.apache.flink.types.Row;
import org.apache.flink.util.Collector;
import org.apache.flink.util.OutputTag;
import org.jspecify.annotations.Nullable;

/** One query in Flink SQL. Each run is a job on a cluster in this JVM, whose start is not timed. */
final class FlinkView implements AutoCloseable {
  static final double NO_LIMIT_SECONDS = 3600;

  private static final String LOOPBACK = "127.0.0.1";
  private static final List<String> ADDRESSES =
      List.of(
          "rest.address",
          "rest.bind-address",
          "jobmanager.rpc.address",
          "jobmanager.bind-host",
          "taskmanager.host",
          "taskmanager.bind-host");

  private final Query query;
  private final FlinkInput input;
  private final MiniCluster cluster;

  FlinkView(Query query, double scale) throws Exception {
    this.query = query;
    this.input = new FlinkInput(query, scale);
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

  long changes() {
    return input.size();
  }

  Contents contents(FlinkSettings settings) throws Exception {
    Contents contents = new Contents();
    run(settings, contents, NO_LIMIT_SECONDS);
    return contents;
  }

  double time(FlinkSettings settings) throws Exception {
    return run(settings, null, NO_LIMIT_SECONDS);
  }

  /** The time of a run; infinite if it passes the limit, or if Flink fails with these settings. */
  double timeWithin(FlinkSettings settings, double limitSeconds) throws InterruptedException {
    try {
      return run(settings, null, limitSeconds);
    } catch (TimeoutException slow) {
      return Double.POSITIVE_INFINITY;
    } catch (ExecutionException | RuntimeException failure) {
      System.err.println("  with " + settings + ": " + failure);
      return Double.POSITIVE_INFINITY;
    }
  }

  private double run(FlinkSettings settings, @Nullable Contents contents, double limitSeconds)
      throws ExecutionException, InterruptedException, TimeoutException {
    FlinkRun run = FlinkRun.begin(input, contents);
    JobID job = cluster.submitJob(plan(settings)).get().getJobID();
    CompletableFuture<JobResult> done = cluster.requestJobResult(job);
    CompletableFuture.anyOf(run.startedAt(), done).get();
    try {
      done.get(1000 + (long) (limitSeconds * 1000), TimeUnit.MILLISECONDS);
    } catch (TimeoutException slow) {
      // Cancelling fails if the job has just ended.
      cluster.cancelJob(job).handle((asked, failure) -> true).thenCompose(asked -> done).get();
      throw slow;
    }
    if (!done.get().isSuccess()) {
      throw new ExecutionException(done.get().getSerializedThrowable().orElse(null));
    }
    return run.seconds();
  }

  private JobGraph plan(FlinkSettings settings) {
    Configuration options = Configuration.fromMap(settings.options());
    StreamExecutionEnvironment streams = StreamExecutionEnvironment.createLocalEnvironment(options);
    StreamTableEnvironment tables = StreamTableEnvironment.create(streams);
    tables.getConfig().addConfiguration(options);
    Replay replay = new Replay(query.tables(), input);
    SingleOutputStreamOperator<RowData> lines =
        streams
            .fromSequence(0, (input.size() - 1) / ChangeStream.STEP)
            .setParallelism(1)
            .broadcast()
            .process(replay, InternalTypeInfo.of(input.type(Table.LINEITEM)));
    for (Table table : query.tables()) {
      DataStream<RowData> changes =
          table == Table.LINEITEM ? lines : lines.getSideOutput(replay.tag(table));
      Schema keyed = Schema.newBuilder().primaryKey(table.key()).build();
      tables.createTemporaryView(
          table.sqlName(), tables.fromChangelogStream(asRows(changes), keyed, ChangelogMode.all()));
    }
    tables
        .createStatementSet()
        .addInsert(
            TableDescriptor.forConnector(FlinkSink.NAME).build(), tables.sqlQuery(query.sql()))
        .attachAsDataStream();
    StreamGraph graph = streams.getStreamGraph();
    if (graph.getStreamingPlanAsJSON().contains("ChangelogNormalize")) {
      throw new IllegalStateException("Flink would store its input, which is not a fair test");
    }
    return graph.getJobGraph();
  }

  /** The method asks for external rows, but goes by the stream's type and converts nothing. */
  @SuppressWarnings("unchecked")
  private static DataStream<Row> asRows(DataStream<?> internal) {
    return (DataStream<Row>) internal;
  }

  /** Turns the number of a step into its changes. One source for all tables keeps their order. */
  private static final class Replay extends ProcessFunction<Long, RowData> {
    private static final long serialVersionUID = 1L;

    private final Map<Table, OutputTag<RowData>> tags = new EnumMap<>(Table.class);

    Replay(List<Table> tables, FlinkInput input) {
      for (Table table : tables) {
        tags.put(table, new OutputTag<>(table.name(), InternalTypeInfo.of(input.type(table))));
      }
    }

    OutputTag<RowData> tag(Table table) {
      return requireNonNull(tags.get(table));
    }

    @Override
    public void processElement(Long step, Context context, Collector<RowData> lines) {
      FlinkRun run = FlinkRun.current();
      run.startedAt().complete(System.nanoTime());
      TaskInfo task = getRuntimeContext().getTaskInfo();
      run.input()
          .send(
              step,
              task.getIndexOfThisSubtask(),
              task.getNumberOfParallelSubtasks(),
              (table, row) -> {
                if (table == Table.LINEITEM) {
                  lines.collect(row);
                } else {
                  context.output(tag(table), row);
                }
              });
    }
  }
}
