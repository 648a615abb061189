package io.serai.warehouse.statement;

import io.serai.sql.syntax.Statement;
import io.serai.warehouse.CommandTag;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs one kind of statement. One instance serves all sessions at once. */
@FunctionalInterface
public interface Handler<S extends Statement> {
  /** The session commits afterwards, if the statement is a transaction by itself. */
  CommandTag run(S statement, Execution execution);

  /** What running it would take and give. */
  default Description describe(S statement, Execution execution) {
    return new Description(List.of(), null);
  }

  /** Null if every other text must be parsed. */
  default @Nullable Variants variants(S statement) {
    return null;
  }

  /** Whether it can be run again, unseen, when another writer gets ahead of it. */
  default boolean isRepeatable() {
    return true;
  }

  /** Whether it may run in a block that has failed. */
  default boolean endsBlock() {
    return false;
  }
}
