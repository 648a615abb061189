package io.serai.maintenance.dataflow;

import io.serai.maintenance.operator.Operator;

/** An operator that reads stored rows, once its inputs have ended. */
public interface FeedReader extends Operator {
  void read(Feed feed);
}
