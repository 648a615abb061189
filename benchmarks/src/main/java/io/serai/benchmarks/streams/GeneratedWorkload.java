package io.serai.benchmarks.streams;

/** A workload whose stream is made in memory, so that its length decides the heaps. */
interface GeneratedWorkload extends Workload {
  int events();

  @Override
  default int flinkHeap() {
    return 2 + events() / 250_000;
  }

  @Override
  default int seraiHeap() {
    return 2 + events() / 400_000;
  }
}
