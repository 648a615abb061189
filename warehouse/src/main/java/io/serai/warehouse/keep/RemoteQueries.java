package io.serai.warehouse.keep;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import io.serai.catalog.Catalog;
import io.serai.catalog.MirroredTable;
import io.serai.catalog.Relation;
import io.serai.core.remote.Keep;
import io.serai.core.remote.RemoteTables;
import io.serai.core.table.IndexKey;
import io.serai.maintenance.demand.Demand;
import io.serai.maintenance.demand.Lookup;
import io.serai.sql.plan.Clock;
import io.serai.sql.plan.KeptTable;
import io.serai.sql.plan.PlanNodes;
import io.serai.sql.planner.Plan;
import io.serai.sql.syntax.Quoting;
import io.serai.warehouse.engine.Engine;
import io.serai.warehouse.statement.Execution;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Words the queries that a change of each of a view's inputs sends to sources. */
final class RemoteQueries {
  private final Engine engine;
  private final Catalog catalog;

  private RemoteQueries(Execution execution) {
    this.engine = execution.engine();
    this.catalog = execution.catalog();
  }

  /** Each index that a source lacks comes once, at the end. */
  static List<String> of(Plan plan, Execution execution) {
    RemoteQueries queries = new RemoteQueries(execution);
    SetMultimap<String, Lookup> byChange = LinkedHashMultimap.create();
    for (KeptTable table : plan.kept()) {
      if (table.keep() == Keep.NOTHING) {
        for (long changed : PlanNodes.relations(table.input())) {
          Demand.lookups(table.input(), changed).stream()
              .filter(lookup -> table.unkept().contains(lookup.relation()))
              .forEach(lookup -> byChange.put(queries.nameOf(changed), lookup));
        }
      }
    }
    List<String> lines = new ArrayList<>();
    byChange
        .asMap()
        .forEach(
            (changed, lookups) -> {
              lines.add("For a change of " + changed);
              lookups.stream()
                  .map(queries::statement)
                  .distinct()
                  .forEach(it -> lines.add("  " + it));
            });
    byChange.values().stream().flatMap(queries::missingIndex).distinct().forEach(lines::add);
    return lines;
  }

  private String nameOf(long relation) {
    Relation known = catalog.relation(relation);
    if (known != null) {
      return known.qualifiedName();
    }
    return relation == Clock.RELATION ? "the time" : "what the view keeps";
  }

  private String statement(Lookup lookup) {
    MirroredTable table = tableOf(lookup);
    RemoteTables remote = engine.sourceWatch().remoteOf(table);
    List<Integer> keys = keysOf(lookup);
    String by = keys.isEmpty() ? "" : " by " + columns(keys, table);
    String text =
        remote == null
            ? "read " + table.qualifiedName() + by
            : remote.statement(table.id(), SnapshotByIds.local(lookup.selection(), table));
    String keyless = keys.isEmpty() ? ", with no key" : "";
    String reach =
        lookup.ranged().isEmpty() ? keyless : ", for a range of " + columns(lookup.ranged(), table);
    return "Ask " + table.schema() + reach + ": " + text;
  }

  private Stream<String> missingIndex(Lookup lookup) {
    MirroredTable table = tableOf(lookup);
    List<Integer> keys = keysOf(lookup);
    // A plain index does not serve a range of text, which goes by its bytes.
    List<Integer> sought =
        keys.isEmpty()
            ? lookup.ranged().stream()
                .filter(id -> !table.column(id).type().kind().isText())
                .toList()
            : keys;
    if (sought.isEmpty() || engine.profiles().of(table) == null) {
      return Stream.empty();
    }
    if (engine.profiles().indexes(table).stream()
        .anyMatch(index -> sought.contains(index.get(0)))) {
      return Stream.empty();
    }
    String schema = requireNonNull(catalog.source(table.source())).options().get("schema");
    return Stream.of(
        "Missing index at source %s: CREATE INDEX ON %s %s;"
            .formatted(
                table.schema(),
                schema == null ? Quoting.name(table.name()) : Quoting.name(schema, table.name()),
                columns(sought, table)));
  }

  private MirroredTable tableOf(Lookup lookup) {
    return (MirroredTable) requireNonNull(catalog.relation(lookup.relation()));
  }

  /** No source is asked to compare arrays. */
  private List<Integer> keysOf(Lookup lookup) {
    return Stream.ofNullable(lookup.selection().seek())
        .flatMap(seek -> seek.index().stream().map(IndexKey::columnId))
        .filter(id -> !tableOf(lookup).column(id).type().isArray())
        .toList();
  }

  private static String columns(List<Integer> ids, MirroredTable table) {
    return ids.stream()
        .map(id -> Quoting.name(table.column(id).name()))
        .collect(joining(", ", "(", ")"));
  }
}
