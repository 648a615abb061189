package io.serai.benchmarks.run;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import io.serai.acceptance.SeraiProcess;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Runs each job in a new JVM, so that none inherits another's heap or compiled code. */
public record Forks(List<String> jvmOptions) {
  /** Flink has its own versions of these. */
  private static final Pattern CLASHES_WITH_FLINK =
      Pattern.compile("org.codehaus.janino|org.apache.calcite");

  /** Runs the job in the given file, and puts its result there. */
  public static void main(String[] arguments) throws Exception {
    System.setOut(System.err);
    // An engine's threads must not keep the JVM alive, whether the job ends well or not.
    Thread.currentThread()
        .setUncaughtExceptionHandler(
            (thread, failure) -> {
              failure.printStackTrace(System.err);
              System.exit(1);
            });
    Path file = Path.of(arguments[0]);
    Serialized.write(file, ((Job<?>) Serialized.read(file, Object.class)).run());
    System.exit(0);
  }

  /** Runs a job with the options that {@code serai start} gives its JVM. */
  public <R> R runSerai(Job<R> job, int heapGigabytes) throws Exception {
    return runSerai(job, heapGigabytes << 10, List.of());
  }

  /** The same with a heap in megabytes, and with more options. */
  public <R> R runSerai(Job<R> job, int heapMegabytes, List<String> more) throws Exception {
    List<String> options = options(heapMegabytes, seraiTuning());
    options.addAll(more);
    return run(job, options, jar -> true);
  }

  /** Starts a server with those options. */
  public SeraiProcess startSerai(int heapGigabytes) {
    return SeraiProcess.start(options(heapGigabytes << 10, seraiTuning()), Map.of());
  }

  /** Starts a server as the start script does for {@code --memory}, and with one more option. */
  public SeraiProcess startSeraiWithin(int megabytes, String option) {
    List<String> options = new ArrayList<>(List.of(seraiTuning(), option));
    options.add("-Xmx" + megabytes * 4 / 5 + "m");
    options.addAll(jvmOptions);
    return SeraiProcess.start(options, Map.of(), "--memory=" + megabytes + "MB");
  }

  /** Runs a job with the collector that has the most throughput. */
  public <R> R runPeer(Job<R> job, int heapGigabytes) throws Exception {
    return run(
        job,
        options(heapGigabytes << 10, "-XX:+UseParallelGC"),
        CLASHES_WITH_FLINK.asPredicate().negate());
  }

  private static String seraiTuning() {
    return "@" + System.getProperty("serai.jvm.options");
  }

  private List<String> options(int heapMegabytes, String tuning) {
    List<String> options = new ArrayList<>();
    options.addAll(List.of("-Xms" + heapMegabytes + "m", "-Xmx" + heapMegabytes + "m"));
    options.add(tuning);
    options.add("-Dorg.slf4j.simpleLogger.defaultLogLevel=error");
    options.add("-Dorg.slf4j.simpleLogger.log.org.apache=error");
    options.addAll(jvmOptions);
    return options;
  }

  @SuppressWarnings("unchecked")
  private <R> R run(Job<R> job, List<String> options, Predicate<String> jars) throws Exception {
    System.err.println(job);
    try (Scratch scratch = Scratch.create()) {
      Path file = scratch.folder().resolve("job");
      Serialized.write(file, job);
      List<String> command = new ArrayList<>();
      command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
      command.addAll(options);
      command.add("-cp");
      command.add(
          Splitter.on(File.pathSeparator)
              .splitToStream(System.getProperty("java.class.path"))
              .filter(jars)
              .collect(joining(File.pathSeparator)));
      command.addAll(List.of(Forks.class.getName(), file.toString()));
      int status = new ProcessBuilder(command).inheritIO().start().waitFor();
      if (status != 0) {
        throw new IllegalStateException(job + " ended with status " + status);
      }
      return (R) Serialized.read(file, Object.class);
    }
  }
}
