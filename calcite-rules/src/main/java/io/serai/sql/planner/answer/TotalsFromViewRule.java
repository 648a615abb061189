package io.serai.sql.planner.answer;

import io.serai.sql.algebra.Aggregation;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.rel.Grouping;
import io.serai.sql.planner.rel.Grouping.Call;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Rolls a view's finer groups up, after joining them to any further inputs by their keys. An
 * average has become a sum and a count by now. A sum of floats was rounded, so it is never added
 * to.
 *
 * <pre>
 * γ[f(K); sum, count, min, max](σ[p ∧ q(K, S)](R × S)) = γ[f(K); sum, sum, min, max](σ[q](V × S))
 *     where V = γ[K; sum, count, min, max](σ[p](R))
 * </pre>
 */
final class TotalsFromViewRule extends FromViewRule {
  private static final Set<Aggregation> IGNORE_REPEATS =
      EnumSet.of(Aggregation.MIN, Aggregation.MAX, Aggregation.BIT_AND, Aggregation.BIT_OR);

  private static final Set<Aggregation> ADD_UP =
      EnumSet.of(Aggregation.COUNT, Aggregation.SUM, Aggregation.BIT_XOR);

  TotalsFromViewRule(StoredAnswers answers) {
    super(answers);
  }

  @Override
  @Nullable Function<ViewShape, @Nullable RelNode> matcher(RelNode node) {
    if (!(node instanceof Aggregate aggregate)) {
      return null;
    }
    Grouping query = Grouping.of(aggregate);
    Function<List<Leaf>, List<Alignment>> alignments = Alignment.finder(query.source());
    return view -> {
      ViewShape.Groups groups = view.groups();
      // HAVING has dropped groups, and a view without keys has a row that may stand for none.
      return groups == null || groups.keys().isEmpty() || !view.top().conditions().isEmpty()
          ? null
          : firstOf(
              alignments.apply(groups.source().leaves()), it -> from(view, groups, it, query));
    };
  }

  @Override
  int inputsReplaced(ViewShape view) {
    ViewShape.Groups groups = view.groups();
    return groups == null ? 0 : groups.source().leaves().size();
  }

  private static @Nullable RelNode from(
      ViewShape view, ViewShape.Groups groups, Alignment aligned, Grouping query) {
    Substitution rows = Substitution.of(view, groups.source(), aligned);
    List<RexNode> keys = rows == null ? null : rows.derive(query.keys(), true);
    if (rows == null || keys == null) {
      return null;
    }
    Grouping.Builder totals = new Grouping.Builder(rows.select(List.of()), keys);
    Map<Call, RexNode> results = new HashMap<>();
    for (Call call : query.calls()) {
      RexNode partial = partial(view, groups, call.map(rows::canonical));
      RexNode result = partial == null ? overKeys(call, rows, totals) : totals.total(call, partial);
      if (result == null) {
        return null;
      }
      results.put(call, result);
    }
    return totals.build(results::get, query.calls());
  }

  /** The view's column for a call whose results can be combined. */
  private static @Nullable RexNode partial(ViewShape view, ViewShape.Groups groups, Call call) {
    boolean addsUp =
        ADD_UP.contains(call.function()) && !call.distinct() && !call.type().kind().isFloat();
    int found = groups.calls().indexOf(call);
    Offer.Stored stored =
        found >= 0 && (addsUp || IGNORE_REPEATS.contains(call.function()))
            ? view.rows().find(Rexes.column(groups.keys().size() + found, call.type()))
            : null;
    return stored == null ? null : Rexes.relabel(view.column(stored.column()), call.type());
  }

  /** A call to which repeats mean nothing needs only the keys. */
  private static @Nullable RexNode overKeys(Call call, Substitution rows, Grouping.Builder totals) {
    if (!call.distinct() && !IGNORE_REPEATS.contains(call.function())) {
      return null;
    }
    boolean byValue =
        call.function() == Aggregation.COUNT || IGNORE_REPEATS.contains(call.function());
    List<RexNode> arguments = rows.derive(call.arguments(), byValue);
    return arguments == null
        ? null
        : totals.add(
            new Call(call.function(), arguments, call.distinct(), call.order(), call.type()));
  }
}
