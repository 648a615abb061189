package io.serai.warehouse;

import io.serai.core.type.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement that its session can run any number of times. It holds nothing to be closed. */
public interface PreparedStatement {
  List<Type> parameterTypes();

  /** The columns of its result, or null if it returns no rows. */
  @Nullable List<ResultColumn> columns();
}
