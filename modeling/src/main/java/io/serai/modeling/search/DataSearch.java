package io.serai.modeling.search;

import static java.util.Objects.requireNonNull;

import io.serai.catalog.Attribute;
import io.serai.catalog.Relation;
import io.serai.catalog.View;
import io.serai.core.column.BatchSink;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.remote.Keep;
import io.serai.core.table.Selection;
import io.serai.sql.system.SessionFacts.Hit;
import io.serai.storage.TableVersion;
import io.serai.warehouse.query.ReadGate;
import io.serai.warehouse.query.TransactionFeed;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.transaction.OpenTransaction;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One search of the rows that a statement's transaction sees. */
final class DataSearch {
  private final String text;
  private final Phrase phrase;
  private final Execution execution;
  private final OpenTransaction transaction;
  private final IdentityHashMap<Relation, List<Probe>> probes = new IdentityHashMap<>();
  private final List<Relation> indexed = new ArrayList<>();
  private final List<Relation> scanned = new ArrayList<>();

  DataSearch(String text, Phrase phrase, Execution execution) {
    this.text = text;
    this.phrase = phrase;
    this.execution = execution;
    this.transaction = execution.transaction();
  }

  List<Hit> run(SearchIndex index) {
    execution.catalog().relations().stream().filter(Indexer::hasData).forEach(this::plan);
    try (Edition edition = index.latest(execution.cancellation())) {
      Map<Long, Long> counts = edition.count(phrase);
      indexed.forEach(relation -> lookUp(relation, edition, counts));
    }
    Set<Long> ids = scanned.stream().map(Relation::id).collect(Collectors.toSet());
    try (TransactionFeed feed = TransactionFeed.over(ids, execution)) {
      scanned.forEach(relation -> scan(relation, feed));
    }
    List<Hit> hits = new ArrayList<>();
    probes.forEach(
        (relation, columns) ->
            columns.stream()
                .filter(it -> it.hits() > 0)
                .forEach(
                    it ->
                        hits.add(
                            new Hit(
                                relation.qualifiedName(), it.column().name(), it.hits(), "data"))));
    return hits;
  }

  private void plan(Relation relation) {
    List<Probe> columns =
        relation.columns().stream()
            .filter(Attribute::isStored)
            .flatMap(column -> Stream.ofNullable(Probe.of(column, text, phrase)))
            .toList();
    if (!columns.isEmpty() && isReadable(relation)) {
      probes.put(relation, columns);
      (isAsStored(relation) ? indexed : scanned).add(relation);
    }
  }

  /** One table or view that no query could read does not keep people from searching the rest. */
  private boolean isReadable(Relation relation) {
    boolean needsInputs = relation instanceof View view && !transaction.hasRowsOf(view);
    try {
      new ReadGate(execution)
          .awaitRows(
              needsInputs ? execution.catalog().upstream(List.of(relation)) : List.of(relation));
      return true;
    } catch (SeraiException cause) {
      leaveOut(relation, cause);
      return false;
    }
  }

  private void leaveOut(Relation relation, SeraiException cause) {
    execution.cancellation().check();
    execution.warn(
        SqlState.WARNING,
        "the rows of %s \"%s\" were not searched: %s"
            .formatted(relation.kind(), relation.qualifiedName(), cause.getMessage()));
    probes.remove(relation);
  }

  private boolean isAsStored(Relation relation) {
    return transaction.reading().snapshot().table(relation.id()) != null
        && (relation instanceof View view
            ? transaction.hasRowsOf(view)
            : execution.catalog().keepOf(relation.id()) == Keep.COPY
                && !transaction.hasTouched(relation));
  }

  /** The edition is no older than the statement's snapshot, so what came since is taken off. */
  private void lookUp(Relation relation, Edition edition, Map<Long, Long> counts) {
    TableVersion seen = requireNonNull(transaction.reading().snapshot().table(relation.id()));
    TableVersion later = edition.snapshot().table(relation.id());
    for (Probe probe : requireNonNull(probes.get(relation))) {
      int column = probe.column().id();
      Long slot = edition.slots().get(new ColumnKey(relation.id(), column));
      if (slot == null || later == null || !later.continuesColumn(seen, column)) {
        seen.scan(probe.selection(), counting(List.of(probe), 1));
      } else {
        probe.add(counts.getOrDefault(slot, 0L));
        later.changesSince(seen, probe.selection(), counting(List.of(probe), -1));
      }
    }
  }

  /** For a source's table, a view that is not current, and a table with uncommitted changes. */
  private void scan(Relation relation, TransactionFeed feed) {
    List<Probe> columns = requireNonNull(probes.get(relation));
    List<Integer> ids = columns.stream().map(it -> it.column().id()).toList();
    try {
      feed.read(
          relation.id(),
          new Selection(ids, List.of(), null, phrase.pattern()),
          counting(columns, 1));
    } catch (SeraiException cause) {
      if (!(relation instanceof View)) {
        throw cause;
      }
      leaveOut(relation, cause);
    }
  }

  private BatchSink counting(List<Probe> columns, int sign) {
    return rows -> {
      execution.cancellation().check();
      for (int i = 0; i < columns.size(); i++) {
        columns.get(i).add(sign * columns.get(i).count(rows, i));
      }
    };
  }
}
