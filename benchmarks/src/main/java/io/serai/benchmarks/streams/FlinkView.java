package io.serai.benchmarks.streams;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import io.serai.benchmarks.run.Contents;
import io.serai.core.type.Kind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.flink.api.common.JobID;
import org.apache.flink.api.common.TaskInfo;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.jobgraph.JobGraph;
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

/** One view in Flink SQL. Each run is a job, whose start is not timed. */
final class FlinkView {
  /** After a table's name, asks for its first timestamp as event time, as windows need it. */
  private static final String TIMED = "_timed";

  private final FlinkCluster cluster;
  private final View view;
  private final List<Input> inputs;
  private final ChangelogMode mode;

  /** Planning takes longer than a short run. */
  private final Map<FlinkSettings, JobGraph> timedJobs = new HashMap<>();

  FlinkView(FlinkCluster cluster, Workload workload, View view) {
    this.cluster = cluster;
    this.view = view;
    this.inputs = view.inputs(workload.tables());
    this.mode = workload.onlyInserts() ? ChangelogMode.insertOnly() : ChangelogMode.all();
  }

  List<Input> inputs() {
    return inputs;
  }

  /** What the view holds at the end; null if the run passes the limit. */
  @Nullable Contents contents(FlinkInput input, FlinkSettings settings, double limitSeconds)
      throws ExecutionException, InterruptedException {
    Contents contents = new Contents();
    FlinkRun run = FlinkRun.begin(input, contents);
    return cluster.endsWithin(plan(settings), run, limitSeconds) ? contents : null;
  }

  /** The time of a run. If it passes the limit, what it would take at the rate that it reached. */
  double time(FlinkInput input, FlinkSettings settings, double limitSeconds)
      throws ExecutionException, InterruptedException {
    FlinkRun run = FlinkRun.begin(input, null);
    JobGraph job = timedJobs.computeIfAbsent(settings, this::plan);
    job.setJobID(new JobID());
    return cluster.endsWithin(job, run, limitSeconds) ? run.seconds() : limitSeconds / run.sent();
  }

  /**
   * Runs something before the first change and after the last. False if the run passes the limit.
   */
  boolean observe(
      FlinkInput input, FlinkSettings settings, double limitSeconds, Runnable atBothEnds)
      throws ExecutionException, InterruptedException {
    FlinkRun run = FlinkRun.begin(input, null, atBothEnds);
    return cluster.endsWithin(plan(settings), run, limitSeconds);
  }

  private JobGraph plan(FlinkSettings settings) {
    Configuration options = Configuration.fromMap(settings.options());
    StreamExecutionEnvironment streams = StreamExecutionEnvironment.createLocalEnvironment(options);
    StreamTableEnvironment tables = StreamTableEnvironment.create(streams);
    tables.getConfig().addConfiguration(options);
    Input largest = inputs.get(inputs.size() - 1);
    Replay replay = new Replay(inputs);
    SingleOutputStreamOperator<RowData> main =
        streams
            .fromSequence(0, FlinkInput.PIECES - 1)
            .setParallelism(1)
            .broadcast()
            .process(replay, InternalTypeInfo.of(FlinkInput.type(largest)));
    List<String> statements =
        Splitter.on(';').splitToList(view.flinkSpellings().get(settings.spelling()));
    statements.subList(0, statements.size() - 1).forEach(tables::executeSql);
    String sql = statements.get(statements.size() - 1);
    for (Input input : inputs) {
      DataStream<RowData> changes =
          input.equals(largest) ? main : main.getSideOutput(replay.tag(input.position()));
      boolean timed = sql.contains(input.table().name() + TIMED);
      tables.createTemporaryView(
          input.table().name() + (timed ? TIMED : ""),
          tables.fromChangelogStream(asRows(changes), schema(input, timed), mode));
    }
    tables
        .createStatementSet()
        .addInsert(TableDescriptor.forConnector(FlinkSink.NAME).build(), tables.sqlQuery(sql))
        .attachAsDataStream();
    StreamGraph graph = streams.getStreamGraph();
    if (graph.getStreamingPlanAsJSON().contains("ChangelogNormalize")) {
      throw new IllegalStateException("Flink would store its input, which is not a fair test");
    }
    return graph.getJobGraph();
  }

  private static Schema schema(Input input, boolean timed) {
    Schema.Builder schema = Schema.newBuilder();
    if (!input.key().isEmpty()) {
      schema.primaryKey(input.key());
    }
    input.columns().stream()
        .filter(column -> timed && column.type().kind() == Kind.TIMESTAMP)
        .limit(1)
        .forEach(time -> schema.watermark(time.name(), time.name() + " - INTERVAL '1' SECOND"));
    return schema.build();
  }

  /** The method asks for external rows, but goes by the stream's type and converts nothing. */
  @SuppressWarnings("unchecked")
  private static DataStream<Row> asRows(DataStream<?> internal) {
    return (DataStream<Row>) internal;
  }

  /** Turns the number of a piece into its changes. One source for all tables keeps their order. */
  private static final class Replay extends ProcessFunction<Long, RowData> {
    private static final long serialVersionUID = 1L;

    private final Map<Integer, OutputTag<RowData>> tags = new HashMap<>();

    /** Goes to the main output, which costs least. */
    private final int largest;

    Replay(List<Input> inputs) {
      this.largest = inputs.get(inputs.size() - 1).position();
      for (Input input : inputs) {
        tags.put(
            input.position(),
            new OutputTag<>(input.table().name(), InternalTypeInfo.of(FlinkInput.type(input))));
      }
    }

    OutputTag<RowData> tag(int table) {
      return requireNonNull(tags.get(table));
    }

    @Override
    public void processElement(Long piece, Context context, Collector<RowData> main) {
      FlinkRun run = FlinkRun.current();
      if (piece == 0) {
        run.atBothEnds().run();
      }
      run.startedAt().complete(System.nanoTime());
      run.lastPiece().accumulate(piece);
      TaskInfo task = getRuntimeContext().getTaskInfo();
      run.input()
          .send(
              piece,
              task.getIndexOfThisSubtask(),
              task.getNumberOfParallelSubtasks(),
              (table, row) -> {
                if (table == largest) {
                  main.collect(row);
                } else {
                  context.output(tag(table), row);
                }
              });
      if (piece == FlinkInput.PIECES - 1) {
        run.atBothEnds().run();
      }
    }
  }
}
