package io.serai.maintenance.kept;

import io.serai.core.column.Batch;
import io.serai.maintenance.dataflow.Feed;
import io.serai.sql.plan.PlanNode;

/** Turns the changes of one unkept table into those of an auxiliary view. It serves one thread. */
interface AuxiliaryUpkeep extends AutoCloseable {
  /** What it must be given of each row. */
  PlanNode.Scan input();

  void sendTo(Writer writer);

  void add(Batch changes);

  /** Sends the change for all that has been added, given how stored tables have changed since. */
  void flush(Feed stored);

  @Override
  void close();
}
