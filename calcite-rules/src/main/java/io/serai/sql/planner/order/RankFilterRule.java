package io.serai.sql.planner.order;

import com.google.common.math.LongMath;
import io.serai.core.type.Type;
import io.serai.sql.algebra.Comparison;
import io.serai.sql.algebra.Exprs;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.function.Functions;
import io.serai.sql.plan.Cut;
import io.serai.sql.plan.Expr;
import io.serai.sql.plan.WindowCall;
import io.serai.sql.planner.rel.Rule;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.rel.TopN;
import io.serai.sql.planner.rel.Window;
import io.serai.sql.planner.scalar.Conditions;
import io.serai.sql.planner.scalar.Restriction;
import io.serai.sql.planner.scalar.Scalars;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * A bound on {@code row_number}, {@code rank} or {@code dense_rank} is a top-N. Only the rows that
 * it keeps are numbered, and none if nothing reads the number.
 *
 * <pre>σ[m &lt; r ≤ n](ω[r](R)) = π[r + m](ω[r](top[m, n](R)))</pre>
 *
 * <p>All calls of the window must be such ranks, which later rows do not change. The lower bound
 * stays a filter if there are several, and for {@code rank}, whose peers an offset would split.
 */
public final class RankFilterRule extends Rule<Filter> {
  public RankFilterRule() {
    super(Filter.class);
  }

  @Override
  protected @Nullable RelNode rewrite(Filter filter) {
    if (!(filter.getInput().stripped() instanceof Window window)
        || !window.calls().stream().allMatch(call -> call.function().isRank())) {
      return null;
    }
    List<RexNode> conditions = Conditions.conjuncts(filter.getCondition());
    RelNode cut = null;
    for (int call = 0; cut == null && call < window.calls().size(); call++) {
      cut = cutBy(window, call, conditions);
    }
    return cut;
  }

  private static @Nullable RelNode cutBy(Window window, int call, List<RexNode> conditions) {
    int column = window.firstResult() + call;
    Cut.Unit unit = unitOf(window.calls().get(call));
    boolean maySkip = window.calls().size() == 1 && unit != Cut.Unit.ROWS_WITH_TIES;
    long skipped = 0;
    long last = Long.MAX_VALUE;
    List<RexNode> rest = new ArrayList<>();
    for (RexNode condition : conditions) {
      Ranks ranks = Ranks.of(condition, column);
      if (ranks == null || (ranks.skipped > 0 && !maySkip)) {
        rest.add(condition);
      } else {
        skipped = Math.max(skipped, ranks.skipped);
      }
      last = ranks == null ? last : Math.min(last, ranks.last);
    }
    if (skipped == 0 && last == Long.MAX_VALUE) {
      return null;
    }
    Long limit = last == Long.MAX_VALUE ? null : Math.max(0, last - skipped);
    TopN top = new TopN(window.getInput(0), window.partitioning(), new Cut(skipped, limit, unit));
    if (rest.size() == conditions.size() && isAlready(window.getInput(0), top)) {
      return null;
    }
    RelNode numbered = new Window(top, window.partitioning(), window.calls());
    List<RexNode> outputs = Rexes.columns(numbered);
    if (skipped > 0) {
      outputs.set(column, plus(column, skipped));
    }
    return new Select(List.of(numbered), Scalars.substitute(rest, outputs::get), outputs).toRel();
  }

  /** A condition that stays, such as {@code rank = 3}, must not cut again and again. */
  private static boolean isAlready(RelNode input, TopN top) {
    RelNode node = input.stripped();
    while (node instanceof TopN other && other.partitioning().equals(top.partitioning())) {
      if (other.cut().equals(top.cut())) {
        return true;
      }
      node = other.getInput(0).stripped();
    }
    return false;
  }

  private static Cut.Unit unitOf(WindowCall call) {
    return switch (call.function()) {
      case RANK -> Cut.Unit.ROWS_WITH_TIES;
      case DENSE_RANK -> Cut.Unit.PEER_GROUPS;
      default -> Cut.Unit.ROWS;
    };
  }

  private static RexNode plus(int column, long amount) {
    List<Expr> operands =
        List.of(new Expr.Input(column, Type.BIGINT), Exprs.toExpr(Scalars.bigint(amount)));
    return Exprs.toRex(
        Functions.resolve("+", List.of(Type.BIGINT, Type.BIGINT)).call(operands, ZoneOffset.UTC));
  }

  /** The ranks after {@code skipped}, up to {@code last}. */
  private record Ranks(long skipped, long last) {
    /** Null unless the condition says just that of the column. */
    static @Nullable Ranks of(RexNode condition, int column) {
      Restriction bound = Restriction.of(condition);
      if (bound == null
          || bound.column() != column
          || !bound.constant().type().kind().isInteger()
          || !(bound.boundsAbove() || bound.boundsBelow())) {
        return null;
      }
      long value = bound.constant().value().word();
      long before = LongMath.saturatedSubtract(value, 1);
      long skipped = bound.comparison() == Comparison.GREATER ? value : before;
      long last = bound.comparison() == Comparison.LESS ? before : value;
      return new Ranks(
          bound.boundsBelow() ? Math.max(0, skipped) : 0,
          bound.boundsAbove() ? Math.max(0, last) : Long.MAX_VALUE);
    }
  }
}
