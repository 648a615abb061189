package io.serai.benchmarks;

import io.serai.benchmarks.capture.BacklogBenchmark;
import io.serai.benchmarks.capture.BinlogBenchmark;
import io.serai.benchmarks.capture.FirstLoadBenchmark;
import io.serai.benchmarks.capture.LatencyBenchmark;
import io.serai.benchmarks.capture.TransactionBenchmark;
import io.serai.benchmarks.capture.VaultBacklogBenchmark;
import io.serai.benchmarks.evolution.SchemaChangeBenchmark;
import io.serai.benchmarks.interfaces.InterfacesBenchmark;
import io.serai.benchmarks.kafka.KafkaBenchmark;
import io.serai.benchmarks.loading.LoadingBenchmark;
import io.serai.benchmarks.operators.OperatorsBenchmark;
import io.serai.benchmarks.polling.PollingBenchmark;
import io.serai.benchmarks.reading.ReadingBenchmark;
import io.serai.benchmarks.reading.RecordingBenchmark;
import io.serai.benchmarks.run.Benchmark;
import io.serai.benchmarks.run.Forks;
import io.serai.benchmarks.search.IndexingBenchmark;
import io.serai.benchmarks.search.SearchBenchmark;
import io.serai.benchmarks.sink.CassandraBenchmark;
import io.serai.benchmarks.sink.SinkBenchmark;
import io.serai.benchmarks.startable.StartableBenchmark;
import io.serai.benchmarks.steady.SteadyBenchmark;
import io.serai.benchmarks.streams.StreamsBenchmark;
import io.serai.benchmarks.tpch.AdHocBenchmark;
import io.serai.benchmarks.tpch.AgeingBenchmark;
import io.serai.benchmarks.tpch.AuxiliaryBenchmark;
import io.serai.benchmarks.tpch.ClusterBenchmark;
import io.serai.benchmarks.tpch.FamiliesBenchmark;
import io.serai.benchmarks.tpch.LoopsBenchmark;
import io.serai.benchmarks.tpch.MemoryBenchmark;
import io.serai.benchmarks.tpch.NothingBenchmark;
import io.serai.benchmarks.tpch.RowByRowBenchmark;
import io.serai.benchmarks.tpch.StateBenchmark;
import io.serai.benchmarks.tpch.TpchBenchmark;
import io.serai.benchmarks.tpch.VaultBenchmark;
import io.serai.benchmarks.xml.XmlBenchmark;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs the measurements. The tables go to standard output, and progress to standard error. */
@Command(
    name = "benchmarks/run",
    description = "Measures Serai beside its peers, and prints Markdown tables.",
    showDefaultValues = true,
    sortOptions = false)
public final class Benchmarks implements Callable<Integer> {
  enum Name {
    TPCH,
    LOOPS,
    ROWBYROW,
    STATE,
    FAMILIES,
    NEXMARK,
    STREAMS,
    ADHOC,
    STARTABLE,
    OPERATORS,
    MEMORY,
    BACKLOG,
    FIRSTLOAD,
    TRANSACTION,
    BINLOG,
    LATENCY,
    STEADY,
    INTERFACES,
    READING,
    RECORDING,
    LOADING,
    POLLING,
    KAFKA,
    XML,
    SINK,
    CASSANDRA,
    SEARCH,
    INDEXING,
    EVOLUTION,
    VAULT,
    KEEP,
    CLUSTER
  }

  @Parameters(
      paramLabel = "BENCHMARK",
      description =
          "Any of tpch, loops, rowbyrow, state, families, nexmark, streams, adhoc, startable, operators, memory, backlog, firstload, transaction, binlog, latency, steady, interfaces, loading, reading, recording, polling, kafka, xml, sink, cassandra, search, indexing, evolution, vault, keep and cluster.")
  List<Name> chosen = List.of(Name.values());

  @Mixin TpchBenchmark tpch = new TpchBenchmark();
  @Mixin FamiliesBenchmark families = new FamiliesBenchmark(tpch);
  @Mixin StreamsBenchmark streams = new StreamsBenchmark(tpch.comparison);
  @Mixin MemoryBenchmark memory = new MemoryBenchmark(tpch);
  @Mixin OperatorsBenchmark operators = new OperatorsBenchmark();
  @Mixin BacklogBenchmark backlog = new BacklogBenchmark();
  @Mixin FirstLoadBenchmark firstLoad = new FirstLoadBenchmark();
  @Mixin TransactionBenchmark transaction = new TransactionBenchmark();
  @Mixin BinlogBenchmark binlog = new BinlogBenchmark();
  @Mixin SteadyBenchmark steady = new SteadyBenchmark();
  @Mixin LatencyBenchmark latency = new LatencyBenchmark();
  @Mixin InterfacesBenchmark interfaces = new InterfacesBenchmark();
  @Mixin ReadingBenchmark reading = new ReadingBenchmark();
  @Mixin RecordingBenchmark recording = new RecordingBenchmark();
  @Mixin LoadingBenchmark loading = new LoadingBenchmark();
  @Mixin SchemaChangeBenchmark schemaChange = new SchemaChangeBenchmark();
  @Mixin AgeingBenchmark ageing = new AgeingBenchmark();
  @Mixin PollingBenchmark polling = new PollingBenchmark();
  @Mixin KafkaBenchmark kafka = new KafkaBenchmark();
  @Mixin XmlBenchmark xml = new XmlBenchmark();
  @Mixin SearchBenchmark search = new SearchBenchmark();
  @Mixin IndexingBenchmark indexing = new IndexingBenchmark();
  @Mixin CassandraBenchmark cassandra = new CassandraBenchmark();
  @Mixin VaultBenchmark vault = new VaultBenchmark();
  @Mixin VaultBacklogBenchmark vaultBacklog = new VaultBacklogBenchmark();
  @Mixin SinkBenchmark sink = new SinkBenchmark();
  @Mixin AuxiliaryBenchmark auxiliary = new AuxiliaryBenchmark(tpch);
  @Mixin AdHocBenchmark adHoc = new AdHocBenchmark(tpch);
  @Mixin StartableBenchmark startable = new StartableBenchmark();
  @Mixin NothingBenchmark nothing = new NothingBenchmark(tpch);
  @Mixin ClusterBenchmark cluster = new ClusterBenchmark(tpch);

  @Option(names = "--no-peers", description = "Measure Serai alone.")
  boolean alone;

  @Option(
      names = "--jvm-option",
      paramLabel = "OPTION",
      description = "Goes to each JVM that is measured, as to start a profiler.")
  List<String> jvmOptions = new ArrayList<>();

  @Option(names = "--help", usageHelp = true, description = "Show this text.")
  boolean help;

  public static void main(String[] arguments) {
    CommandLine command = new CommandLine(new Benchmarks());
    System.exit(command.setCaseInsensitiveEnumValuesAllowed(true).execute(arguments));
  }

  @Override
  public Integer call() throws Exception {
    System.out.printf(
        "%d cores, %s %s, Java %s%n",
        Runtime.getRuntime().availableProcessors(),
        System.getProperty("os.name"),
        System.getProperty("os.arch"),
        System.getProperty("java.version"));
    for (Name name : chosen) {
      List<Benchmark> parts =
          switch (name) {
            case TPCH -> List.of(tpch);
            case LOOPS -> List.of(new LoopsBenchmark(tpch));
            case ROWBYROW -> List.of(new RowByRowBenchmark(tpch));
            case STATE -> List.of(new StateBenchmark(tpch));
            case FAMILIES -> List.of(families);
            case NEXMARK -> List.of(streams.nexmark());
            case STREAMS -> List.of(streams.payments());
            case ADHOC -> List.of(adHoc);
            case STARTABLE -> List.of(startable);
            case MEMORY -> List.of(memory);
            case OPERATORS -> List.of(operators);
            case BACKLOG -> List.of(backlog);
            case FIRSTLOAD -> List.of(firstLoad);
            case TRANSACTION -> List.of(transaction);
            case BINLOG -> List.of(binlog);
            case STEADY -> List.of(steady);
            case LATENCY -> List.of(latency);
            case INTERFACES -> List.of(interfaces);
            case READING -> List.of(reading);
            case RECORDING -> List.of(recording);
            case LOADING -> List.of(loading);
            case POLLING -> List.of(polling);
            case KAFKA -> List.of(kafka);
            case XML -> List.of(xml);
            case SEARCH -> List.of(search);
            case INDEXING -> List.of(indexing);
            case CASSANDRA -> List.of(cassandra);
            case SINK -> List.of(sink);
            case EVOLUTION -> List.of(schemaChange, ageing);
            case VAULT -> List.of(vault, vaultBacklog);
            case CLUSTER -> List.of(cluster);
            case KEEP -> List.of(auxiliary, nothing);
          };
      for (Benchmark part : parts) {
        System.out.println("\n" + part.run(new Forks(jvmOptions), !alone));
      }
    }
    return 0;
  }
}
