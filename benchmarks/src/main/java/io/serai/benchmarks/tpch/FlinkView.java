package io.serai.benchmarks.tpch;

import static java.util.Objects.requireNonNull;

import io.serai.benchmarks.run.Contents;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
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

  /** Planning takes longer than a short run. */
  private final Map<FlinkSettings, JobGraph> timedJobs = new HashMap<>();

  FlinkView(Query query, TpchData data) throws Exception {
    this.query = query;
    this.input = new FlinkInput(query, data);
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

  /** What the view holds at the end; null if the run passes the limit. */
  @Nullable Contents contents(FlinkSettings settings, double limitSeconds)
      throws ExecutionException, InterruptedException {
    Contents contents = new Contents();
    FlinkRun run = FlinkRun.begin(input, contents);
    return endsWithin(plan(settings), run, limitSeconds) ? contents : null;
  }

  /** The time of a run. If it passes the limit, what it would take at the rate that it reached. */
  double time(FlinkSettings settings, double limitSeconds)
      throws ExecutionException, InterruptedException {
    FlinkRun run = FlinkRun.begin(input, null);
    JobGraph job = timedJobs.computeIfAbsent(settings, this::plan);
    job.setJobID(new JobID());
    return endsWithin(job, run, limitSeconds)
        ? run.seconds()
        : limitSeconds * input.size() / run.sent();
  }

  private boolean endsWithin(JobGraph graph, FlinkRun run, double limitSeconds)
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

  private JobGraph plan(FlinkSettings settings) {
    Configuration options = Configuration.fromMap(settings.options());
    StreamExecutionEnvironment streams = StreamExecutionEnvironment.createLocalEnvironment(options);
    StreamTableEnvironment tables = StreamTableEnvironment.create(streams);
    tables.getConfig().addConfiguration(options);
    Table largest = Collections.max(query.tables());
    Replay replay = new Replay(query.tables(), largest, input);
    SingleOutputStreamOperator<RowData> main =
        streams
            .fromSequence(0, (input.size() - 1) / ChangeStream.STEP)
            .setParallelism(1)
            .broadcast()
            .process(replay, InternalTypeInfo.of(input.type(largest)));
    for (Table table : query.tables()) {
      DataStream<RowData> changes = table == largest ? main : main.getSideOutput(replay.tag(table));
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

    /** Goes to the main output, which costs least. */
    private final Table largest;

    Replay(List<Table> tables, Table largest, FlinkInput input) {
      this.largest = largest;
      for (Table table : tables) {
        tags.put(table, new OutputTag<>(table.name(), InternalTypeInfo.of(input.type(table))));
      }
    }

    OutputTag<RowData> tag(Table table) {
      return requireNonNull(tags.get(table));
    }

    @Override
    public void processElement(Long step, Context context, Collector<RowData> main) {
      FlinkRun run = FlinkRun.current();
      run.startedAt().complete(System.nanoTime());
      run.lastStep().accumulate(step);
      TaskInfo task = getRuntimeContext().getTaskInfo();
      run.input()
          .send(
              step,
              task.getIndexOfThisSubtask(),
              task.getNumberOfParallelSubtasks(),
              (table, row) -> {
                if (table == largest) {
                  main.collect(row);
                } else {
                  context.output(tag(table), row);
                }
              });
    }
  }
}
