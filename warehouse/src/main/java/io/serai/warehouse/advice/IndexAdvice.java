package io.serai.warehouse.advice;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import io.serai.catalog.ArchivedTable;
import io.serai.catalog.Catalog;
import io.serai.catalog.Index;
import io.serai.catalog.Relation;
import io.serai.catalog.RepositoryTable;
import io.serai.core.remote.Keep;
import io.serai.core.table.IndexKey;
import io.serai.core.table.Statistics;
import io.serai.sql.bind.BoundQuery;
import io.serai.sql.lineage.Role;
import io.serai.sql.lineage.Tracer;
import io.serai.sql.lineage.Use;
import io.serai.sql.plan.IndexScan;
import io.serai.sql.plan.PlanNodes;
import io.serai.warehouse.usage.QueryPattern;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Offers the planner an index on each column that a statement filters, joins or orders by, and on
 * each pair of them. Those that it takes are the candidates. An instance serves one catalog.
 */
final class IndexAdvice {
  private static final int MOST_COLUMNS_PAIRED = 8;

  /** The store scans a table rather than fetch more than one row in so many. */
  private static final int LEAST_SELECTIVITY = 16;

  private final Map<Long, Set<Index>> byPattern = new HashMap<>();

  List<IndexCandidate> candidates(List<QueryPattern> workload, Trials trials, Runnable check) {
    List<IndexCandidate> wishes = new ArrayList<>();
    for (QueryPattern pattern : workload) {
      check.run();
      for (Index index :
          byPattern.computeIfAbsent(
              pattern.id(),
              first ->
                  Trials.attempt(() -> taken(trials.bind(pattern), trials)).orElse(Set.of()))) {
        Relation table = requireNonNull(trials.catalog().relation(index.relation()));
        List<String> columns =
            index.keys().stream().map(key -> table.column(key.columnId()).name()).toList();
        wishes.add(new IndexCandidate(table, columns, pattern.calls(), pattern.millis()));
      }
    }
    wishes.sort(Comparator.comparingInt(it -> -it.columns().size()));
    List<IndexCandidate> merged = new ArrayList<>();
    wishes.forEach(wish -> merge(wish, merged));
    return merged;
  }

  private static void merge(IndexCandidate wish, List<IndexCandidate> merged) {
    for (int i = 0; i < merged.size(); i++) {
      if (merged.get(i).covers(wish)) {
        merged.set(i, merged.get(i).plus(wish));
        return;
      }
    }
    merged.add(wish);
  }

  private static Set<Index> taken(BoundQuery query, Trials trials) {
    List<Index> offered = offers(query, trials.catalog());
    Set<Index> taken = new LinkedHashSet<>();
    if (!offered.isEmpty()) {
      PlanNodes.<Boolean>rewrite(
          trials.plan(query, offered, null),
          (node, below) ->
              node instanceof IndexScan scan
                  && offered.contains(index(scan.scan().relation(), scan.index()))
                  && pays(scan, trials)
                  && taken.add(index(scan.scan().relation(), scan.index())));
    }
    return taken;
  }

  private static List<Index> offers(BoundQuery query, Catalog catalog) {
    Map<Long, SortedSet<Integer>> columns = new TreeMap<>();
    for (Use use : Tracer.hits(query.root())) {
      if (use.role() != Role.VALUE && use.role() != Role.GROUP && isIndexable(use, catalog)) {
        columns.computeIfAbsent(use.relation(), first -> new TreeSet<>()).add(use.column());
      }
    }
    List<Index> offers = new ArrayList<>();
    columns.forEach(
        (relation, ids) -> {
          List<IndexKey> keys = ids.stream().map(IndexKey::ascending).toList();
          keys.forEach(key -> offers.add(index(relation, List.of(key))));
          List<IndexKey> paired = keys.subList(0, Math.min(keys.size(), MOST_COLUMNS_PAIRED));
          for (IndexKey first : paired) {
            paired.stream()
                .filter(second -> !second.equals(first))
                .forEach(second -> offers.add(index(relation, List.of(first, second))));
          }
        });
    offers.removeIf(offer -> isLedByAnIndex(offer, catalog));
    return offers;
  }

  private static boolean isIndexable(Use use, Catalog catalog) {
    Relation relation = catalog.relation(use.relation());
    return relation != null
        && !(relation instanceof RepositoryTable || relation instanceof ArchivedTable)
        && use.column() != Use.ROWS
        && catalog.keepOf(relation.id()) == Keep.COPY
        && relation.column(use.column()).type().hasOrder();
  }

  /** Whether an index that exists begins with just these columns, in any order. */
  private static boolean isLedByAnIndex(Index offer, Catalog catalog) {
    List<Integer> wanted = Lists.transform(offer.keys(), IndexKey::columnId);
    return catalog.indexesOf(requireNonNull(catalog.relation(offer.relation()))).stream()
        .map(index -> Lists.transform(index.keys(), IndexKey::columnId))
        .anyMatch(ids -> ids.subList(0, Math.min(ids.size(), wanted.size())).containsAll(wanted));
  }

  /** Looking up columns that have few values does not. */
  private static boolean pays(IndexScan scan, Trials trials) {
    if (scan.walk() != null || scan.prefix().size() < scan.index().size()) {
      return true;
    }
    Statistics table = trials.statistics(scan.scan().relation());
    double keys = 1;
    for (IndexKey key : scan.index()) {
      Statistics.OfColumn column = table.columns().get(key.columnId());
      keys *= column == null ? LEAST_SELECTIVITY : column.distinct();
    }
    return keys >= Math.min(LEAST_SELECTIVITY, table.rows() / 2.0);
  }

  private static Index index(long relation, List<IndexKey> keys) {
    return new Index(Trials.SUPPOSED, "supposed", relation, keys);
  }
}
