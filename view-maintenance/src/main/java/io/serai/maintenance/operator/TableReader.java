package io.serai.maintenance.operator;

import io.serai.core.table.Selection;
import org.jspecify.annotations.Nullable;

/** An operator whose output is a read of stored rows, which it describes once its inputs end. */
public interface TableReader extends Operator {
  long relation();

  /** Null if there is nothing to read. */
  @Nullable Selection selection();
}
