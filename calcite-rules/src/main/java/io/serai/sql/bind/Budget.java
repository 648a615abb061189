package io.serai.sql.bind;

import io.serai.core.error.SqlState;
import io.serai.sql.plan.Expr;
import java.util.IdentityHashMap;

/**
 * Bounds the size of a statement once everything is written out in full. A view, a WITH query or an
 * operand of NULLIF may be used twice at each level, so a short text can stand for a vast tree.
 */
final class Budget {
  static final int OPERATIONS = 1_000_000;
  static final int FROM_ITEMS = 10_000;

  /** Smaller trees are quicker to count again than to remember. */
  private static final int WORTH_REMEMBERING = 16;

  private final IdentityHashMap<Expr, Long> sizes = new IdentityHashMap<>();
  private long spent;
  private long reused;

  long spent() {
    return spent;
  }

  void spend(long cost, int position) {
    spent += cost;
    if (spent > OPERATIONS) {
      throw SqlState.STATEMENT_TOO_COMPLEX
          .error("statement is too large")
          .detail(
              "With its views and WITH queries written out, it has more than %s operations or %s tables."
                  .formatted(OPERATIONS, FROM_ITEMS))
          .hint("Move a part of it into a materialized view.")
          .at(position);
    }
  }

  void spendOnFromItem(int position) {
    spend(OPERATIONS / FROM_ITEMS, position);
  }

  /** Pays for one use of a WITH query. */
  void reuse(long cost, int position) {
    reused += cost;
    spend(cost, position);
  }

  long reused() {
    return reused;
  }

  /** Takes back the uses within a WITH query, which each use of that query pays for in its turn. */
  void refundReuse(long reuseMark) {
    spent -= reused - reuseMark;
    reused = reuseMark;
  }

  /** Pays what is still owed for an expression, on which work began at the mark. */
  void settle(Expr expr, long mark, int position) {
    spend(Math.max(0, mark + size(expr) - spent), position);
  }

  /** Makes a placeholder count for all that has been spent since the mark. */
  void weigh(Expr placeholder, long mark) {
    sizes.put(placeholder, 1 + spent - mark);
  }

  /** Takes back what was spent since the mark, on something that has come to a constant. */
  void refund(long mark) {
    spent = mark;
  }

  private long size(Expr expr) {
    if (expr instanceof Expr.Constant) {
      return 0;
    }
    Long known = sizes.get(expr);
    if (known != null) {
      return known;
    }
    long size = 1;
    for (Expr operand : expr.operands()) {
      size += size(operand);
    }
    if (size > WORTH_REMEMBERING) {
      sizes.put(expr, size);
    }
    return size;
  }
}
