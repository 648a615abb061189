package io.serai.warehouse.advice;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.partitioningBy;
import static java.util.stream.Collectors.toCollection;

import io.serai.catalog.Catalog;
import io.serai.catalog.Relation;
import io.serai.sql.bind.BoundQuery;
import io.serai.sql.syntax.Quoting;
import io.serai.warehouse.query.TransactionFeed;
import io.serai.warehouse.usage.QueryPattern;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Proposes views for the recorded aggregates that no view answers. A query counts for a proposal
 * only if the planner, told that the view exists, reads it. An instance serves one catalog.
 */
final class AggregateAdvice {
  /** A view with more groups than this share of its largest table's rows saves too little. */
  private static final double LARGEST = 0.8;

  /** Summaries are merged if that leaves this share, or hardly adds groups. */
  private static final double LARGEST_MERGED = 0.1;

  private final Map<Long, List<Summary>> wanted = new HashMap<>();
  private final Map<List<Object>, Optional<Long>> sizes = new HashMap<>();
  private final Map<List<Object>, Boolean> verdicts = new HashMap<>();

  private record Wish(QueryPattern pattern, Summary summary) {}

  /** A summary, its estimated rows, and the wishes that it is meant for. */
  private record Proposal(Summary summary, String zone, long rows, List<Wish> wishes) {
    List<Wish> wishesWith(Proposal other) {
      return Stream.concat(wishes.stream(), other.wishes.stream()).toList();
    }

    Proposal meantFor(List<Wish> others) {
      return new Proposal(summary, zone, rows, others);
    }

    Set<QueryPattern> patterns() {
      return wishes.stream().map(Wish::pattern).collect(toCollection(LinkedHashSet::new));
    }
  }

  /** Takes the patterns with the most time first. */
  List<AggregateCandidate> candidates(List<QueryPattern> workload, Trials trials, Runnable check) {
    return new Round(trials, check).candidates(workload);
  }

  private final class Round {
    private final Trials trials;
    private final Catalog catalog;
    private final Runnable check;

    Round(Trials trials, Runnable check) {
      this.trials = trials;
      this.catalog = trials.catalog();
      this.check = check;
    }

    List<AggregateCandidate> candidates(List<QueryPattern> workload) {
      List<Proposal> merged = new ArrayList<>();
      for (QueryPattern pattern : workload) {
        check.run();
        for (Summary summary : wanted.computeIfAbsent(pattern.id(), first -> unmet(pattern))) {
          alone(new Wish(pattern, summary)).ifPresent(it -> merge(it, merged));
        }
      }
      List<Proposal> proven = new ArrayList<>();
      merged.forEach(proposal -> prove(proposal, proven));
      proven.sort(Comparator.comparingDouble(this::savedMillis).reversed());
      Set<String> names = new HashSet<>();
      List<AggregateCandidate> candidates = new ArrayList<>();
      proven.forEach(it -> candidates.add(candidate(candidates.size() + 1, it, names)));
      return candidates;
    }

    /** The summaries of tables that the query's plan still reads. */
    private List<Summary> unmet(QueryPattern pattern) {
      return Trials.attempt(
              () -> {
                BoundQuery query = trials.bind(pattern);
                List<Summary> all = Generalization.allIn(query.root(), catalog);
                Set<Long> read = all.isEmpty() ? Set.of() : scanned(query, null);
                return all.stream().filter(it -> read.contains(largest(it).id())).toList();
              })
          .orElse(List.of());
    }

    private Optional<Proposal> alone(Wish wish) {
      return proposal(wish.summary(), wish.pattern().timeZone(), List.of(wish))
          .filter(it -> share(it) <= LARGEST);
    }

    private void merge(Proposal next, List<Proposal> merged) {
      for (int i = 0; i < merged.size(); i++) {
        Proposal known = merged.get(i);
        if (known.summary().from().equals(next.summary().from())
            && known.zone().equals(next.zone())) {
          long limit = 2 * Math.max(known.rows(), next.rows());
          Optional<Proposal> both =
              proposal(known.summary().plus(next.summary()), known.zone(), known.wishesWith(next))
                  .filter(it -> share(it) <= (it.rows() <= limit ? LARGEST : LARGEST_MERGED));
          if (both.isPresent()) {
            merged.set(i, both.get());
            return;
          }
        }
      }
      merged.add(next);
    }

    /** A query that a merged view would not answer, as for a sum of floats, gets its own. */
    private void prove(Proposal proposal, List<Proposal> proven) {
      Map<Boolean, List<Wish>> answered =
          proposal.wishes().stream().collect(partitioningBy(it -> answers(proposal, it)));
      List<Wish> met = requireNonNull(answered.get(true));
      if (!met.isEmpty()) {
        proven.add(proposal.meantFor(met));
      }
      for (Wish wish : requireNonNull(answered.get(false))) {
        alone(wish).filter(it -> answers(it, wish)).ifPresent(it -> addOnce(it, proven));
      }
    }

    private void addOnce(Proposal next, List<Proposal> proven) {
      for (int i = 0; i < proven.size(); i++) {
        Proposal known = proven.get(i);
        if (known.summary().equals(next.summary()) && known.zone().equals(next.zone())) {
          proven.set(i, known.meantFor(known.wishesWith(next)));
          return;
        }
      }
      proven.add(next);
    }

    private Optional<Proposal> proposal(Summary summary, String zone, List<Wish> wishes) {
      check.run();
      return sizes
          .computeIfAbsent(
              List.of(summary, zone), first -> suppose(summary, zone).map(Trials.Supposed::rows))
          .map(rows -> new Proposal(summary, zone, rows, wishes));
    }

    private boolean answers(Proposal proposal, Wish wish) {
      check.run();
      return verdicts.computeIfAbsent(
          List.of(proposal.summary(), wish.pattern().id()),
          first ->
              suppose(proposal.summary(), proposal.zone())
                  .flatMap(it -> Trials.attempt(() -> scanned(trials.bind(wish.pattern()), it)))
                  .orElse(Set.of())
                  .contains(Trials.SUPPOSED));
    }

    private Optional<Trials.Supposed> suppose(Summary summary, String zone) {
      return Trials.attempt(() -> trials.suppose(summary.sql(), ZoneId.of(zone)));
    }

    private Set<Long> scanned(BoundQuery query, Trials.@Nullable Supposed view) {
      return TransactionFeed.scannedBy(trials.plan(query, List.of(), view));
    }

    private AggregateCandidate candidate(int rank, Proposal proposal, Set<String> names) {
      Summary summary = proposal.summary();
      Relation table = largest(summary);
      String ending =
          summary.keys().isEmpty()
              ? "_totals"
              : summary.keys().stream().map(Term::name).collect(joining("_", "_by_", ""));
      String schema = Catalog.DEFAULT_SCHEMA;
      String name =
          Summary.fresh(
              (table.name() + ending).toLowerCase(Locale.ROOT),
              it ->
                  (catalog.schema(schema) == null || !catalog.hasName(schema, it))
                      && names.add(it));
      return new AggregateCandidate(
          rank,
          schema + "." + name,
          table.qualifiedName(),
          proposal.patterns().size(),
          proposal.patterns().stream().mapToLong(QueryPattern::calls).sum(),
          savedMillis(proposal),
          proposal.rows(),
          "CREATE MATERIALIZED VIEW " + Quoting.name(schema, name) + " AS\n" + summary.sql());
    }

    /** A query's time is taken to follow the rows that it reads. */
    private double savedMillis(Proposal proposal) {
      double spent = proposal.patterns().stream().mapToDouble(QueryPattern::millis).sum();
      return spent * (1 - share(proposal));
    }

    private double share(Proposal proposal) {
      return (double) proposal.rows() / Math.max(1, rows(largest(proposal.summary()).id()));
    }

    private Relation largest(Summary summary) {
      long id = Collections.max(summary.tables(), Comparator.comparingLong(this::rows));
      return requireNonNull(catalog.relation(id));
    }

    private long rows(long relation) {
      return trials.statistics(relation).rows();
    }
  }
}
