package io.serai.benchmarks.streams;

import io.serai.core.source.SourceTable;
import java.io.Serializable;
import java.util.List;

/**
 * Tables that start empty, and a stream of changes to them. No two columns have the same name, and
 * none holds NULL. Its text names it in headings and in the names of files.
 */
public interface Workload extends Serializable {
  /** From the smallest on. */
  List<SourceTable> tables();

  /** Whether no row ever changes or goes. Flink is told so, and Serai is not. */
  boolean onlyInserts();

  /** Reads or generates the stream, which is the same each time. */
  Changes changes();

  /** The gigabytes in which Flink holds its input and state without collecting all the time. */
  int flinkHeap();

  int seraiHeap();
}
