package io.serai.benchmarks.run;

/** One measurement. Its fields are its options on the command line. */
public interface Benchmark {
  /** Measures, and throws if any engine's result is wrong. */
  MarkdownTable run(Forks forks, boolean withPeers) throws Exception;
}
