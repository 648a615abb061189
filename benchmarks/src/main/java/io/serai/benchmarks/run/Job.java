package io.serai.benchmarks.run;

import java.io.Serializable;

/** Work for a JVM of its own. The job and its result travel by serialization. */
public interface Job<R> extends Serializable {
  R run() throws Exception;
}
