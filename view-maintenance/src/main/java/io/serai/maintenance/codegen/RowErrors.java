package io.serai.maintenance.codegen;

import io.serai.core.error.Problem;

/** Takes the errors that rows raise. They have weights, so removing the row removes its error. */
@FunctionalInterface
public interface RowErrors {
  void add(Problem problem, long weight);
}
