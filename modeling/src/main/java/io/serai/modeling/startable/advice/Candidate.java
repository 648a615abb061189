package io.serai.modeling.startable.advice;

import io.serai.modeling.startable.Star;
import java.util.Comparator;
import java.util.List;

/** A column that the workload asks for, and how its values lie. */
record Candidate(Star.Column column, Demand demand, Spread spread) {
  static final Comparator<Candidate> COARSEST_FIRST =
      Comparator.comparingInt(it -> it.spread.distinct());
  static final Comparator<Candidate> MOST_WANTED_FIRST =
      Comparator.comparing(Candidate::demand, Demand.GREATEST_FIRST).thenComparing(COARSEST_FIRST);

  String name() {
    return column.name();
  }

  boolean determines(Candidate other) {
    return spread.determines(other.spread);
  }

  /** Whether either is only another spelling of the other. */
  boolean isTwinOf(Candidate other) {
    return determines(other) && other.determines(this);
  }

  /** The fact's key counts even while there are too few rows to tell. */
  boolean isNearlyUnique() {
    Star.Member member = column.member();
    return spread.isNearlyUnique()
        || (member.referrer() < 0 && member.table().key().equals(List.of(column.source().id())));
  }
}
