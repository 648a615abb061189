package io.serai.warehouse.statement;

import io.serai.core.column.Batch;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.ResultColumn;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a statement that has begun, computed as they are asked for. */
public interface RowSource extends AutoCloseable {
  List<ResultColumn> columns();

  /**
   * The next rows, each of weight 1, for the caller to keep; null once there are no more.
   *
   * @param caller the statement that asks, which may be a later one than began the source
   * @param wait false lets an endless source give an empty batch. It then keeps any error for the
   *     next call, since a client drops the rows of a fetch that fails.
   */
  @Nullable Batch next(Execution caller, boolean wait);

  /** What the statement did. Ask once there are no more rows. */
  CommandTag tag();

  /** Whether it follows commits to come, and so needs no transaction and may never end. */
  default boolean isEndless() {
    return false;
  }

  @Override
  void close();
}
