package io.serai.maintenance.demand;

import io.serai.core.type.Type;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.plan.SearchKey;
import io.serai.sql.plan.Term;
import java.util.List;
import java.util.stream.Stream;

/** Rows of one input of a join on their way through the probes of its term. */
final class Chain {
  private static final int MATCHES = 0;
  private static final int RUNNING = 1;

  private final int start;
  private List<Term.Probe> ahead;
  private List<Type> types;
  private Rows rows;

  Chain(PlanNode.Join plan, int start, Rows rows) {
    this.start = start;
    this.ahead = plan.terms().get(start).probes();
    this.types = plan.inputs().get(start).types();
    this.rows = rows;
  }

  int start() {
    return start;
  }

  /** The join's rows, once it has ended. */
  Rows rows() {
    return rows;
  }

  boolean hasEnded() {
    return ahead.isEmpty() || rows.isEmpty();
  }

  Term.Probe next() {
    return ahead.get(0);
  }

  /** Whether a probe after the next one uses the same index as the given one. */
  boolean laterRepeats(Term.Probe probe) {
    return ahead.stream()
        .skip(1)
        .anyMatch(it -> it.input() == probe.input() && it.indexKey().equals(probe.indexKey()));
  }

  /** The values that the next probe looks up. */
  Supply keys() {
    return rows.select(next().key());
  }

  /** Takes the next probe, given all the rows that it can find. */
  void advance(List<Type> matchTypes, Supply matches, Workspace space) {
    Term.Probe probe = next();
    List<Type> both = Stream.concat(types.stream(), matchTypes.stream()).toList();
    List<Type> kept = probe.keep().stream().map(both::get).toList();
    // The matches come first, and find no running row yet. So only those are looked up, and their
    // weights may have any sign.
    Term idle =
        new Term(
            List.of(
                new Term.Probe(
                    RUNNING, new SearchKey(List.of()), List.of(), List.of(), List.of())));
    Term lookUp =
        new Term(
            List.of(
                new Term.Probe(
                    MATCHES, probe.indexKey(), probe.key(), probe.conditions(), probe.keep())));
    PlanNode join =
        new PlanNode.Join(
            List.of(Workspace.input(MATCHES, matchTypes), Workspace.input(RUNNING, types)),
            List.of(idle, lookUp),
            kept);
    rows = space.net(kept, space.fill(join, List.of(matches, rows), Workspace.IGNORED));
    types = kept;
    ahead = ahead.subList(1, ahead.size());
  }
}
