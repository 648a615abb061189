package io.serai.sql.planner.cost;

import io.serai.core.table.Statistics.OfColumn;
import io.serai.sql.plan.SearchKey.Part;
import io.serai.sql.planner.join.KeyedMatch;
import io.serai.sql.planner.rel.MatchJoin.Kind;
import java.util.ArrayList;
import java.util.List;

/** The size of an outer, semi, anti or mark join, from the number of pairs that match. */
public final class MatchEstimates {
  /** Whoever asks for rows without a match expects some. */
  private static final double LEAST_UNMATCHED = 0.1;

  private MatchEstimates() {}

  public static Estimate of(KeyedMatch join, Estimator estimator) {
    Estimate left = estimator.of(join.getInput(0));
    Estimate right = estimator.of(join.getInput(1));
    List<OfColumn> columns = new ArrayList<>(left.columns());
    columns.addAll(right.columns());
    double pairs = left.rows() * right.rows() * new Selectivity(columns::get).of(join.conditions());
    for (int i = 0; i < join.key(0).parts().size(); i++) {
      Part part = join.key(0).parts().get(i);
      OfColumn other = right.columns().get(join.key(1).parts().get(i).position());
      pairs *=
          part.test().isBound()
              ? Selectivity.UNKNOWN
              : 1 / Math.max(left.columns().get(part.position()).distinct(), other.distinct());
    }
    if (!join.kind().isOuter()) {
      columns = new ArrayList<>(left.columns());
    }
    if (join.kind() == Kind.MARK) {
      columns.add(Estimate.drawnFrom(2));
    }
    double rows =
        switch (join.kind()) {
          case LEFT -> Math.max(pairs, left.rows());
          case FULL -> Math.max(pairs, left.rows()) + Math.max(0, right.rows() - pairs);
          case SEMI -> Math.min(pairs, left.rows());
          case ANTI -> Math.max(left.rows() - pairs, LEAST_UNMATCHED * left.rows());
          case MARK -> left.rows();
        };
    return new Estimate(rows, columns);
  }
}
