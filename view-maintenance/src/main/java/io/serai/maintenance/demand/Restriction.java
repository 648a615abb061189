package io.serai.maintenance.demand;

import io.serai.core.column.Batch;
import io.serai.sql.plan.Expr;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** A test of some columns of a row, which goes by SQL's equality and order. */
sealed interface Restriction permits KeySet, Range {
  List<Integer> positions();

  /** Whether it is known that no row passes. */
  boolean isNothing();

  /** Whether no row passes that has NULL at one of its positions, which is given. */
  boolean rejectsNull(int position);

  /** Which rows of a batch pass. */
  IntPredicate test(Batch batch);

  /**
   * Tests of an input, which each row passes whose outputs pass this one.
   *
   * @param outputs the expression at each position; null where there is none
   */
  List<Restriction> through(IntFunction<@Nullable Expr> outputs, Workspace space);
}
