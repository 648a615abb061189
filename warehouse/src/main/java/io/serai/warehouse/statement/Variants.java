package io.serai.warehouse.statement;

import io.serai.sql.syntax.Expression.Literal;
import java.util.List;
import java.util.function.Supplier;

/**
 * The statements that differ from one only in some constants. They can run without being parsed.
 */
public interface Variants {
  /** Those of the statement itself, in the order of its text. */
  List<Literal> constants();

  /**
   * The statement with other constants.
   *
   * @param parsed gives what its own text is parsed to, should that be needed after all
   */
  Statements.Command<?> with(List<Literal> others, Supplier<Statements.Command<?>> parsed);
}
