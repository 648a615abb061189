package io.serai.maintenance.kept;

import com.google.common.collect.Streams;
import io.serai.maintenance.dataflow.Feed;
import io.serai.sql.plan.KeptTable;
import io.serai.sql.plan.PlanNodes;
import io.serai.storage.Snapshot;
import io.serai.storage.Store;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * What the kept tables of a view that keeps nothing else are computed from.
 *
 * @param own those kept tables, each after the ones that it reads
 * @param stored the tables and views that the warehouse holds
 */
record Inputs(List<KeptTable> own, Set<Long> unkept, Set<Long> stored) {
  static Inputs of(List<KeptTable> own) {
    Set<Long> unkept = new HashSet<>();
    Set<Long> stored = new HashSet<>();
    for (KeptTable table : own) {
      unkept.addAll(table.unkept());
      stored.addAll(PlanNodes.relations(table.input()));
    }
    stored.removeAll(unkept);
    own.forEach(table -> stored.remove(table.id()));
    return new Inputs(own, unkept, stored);
  }

  List<Long> ownIds() {
    return own.stream().map(KeptTable::id).toList();
  }

  boolean isLike(Inputs other) {
    return ownIds().equals(other.ownIds())
        && unkept.equals(other.unkept)
        && Streams.zip(own.stream(), other.own.stream(), KeptTable::hasTypesOf).allMatch(it -> it);
  }

  /** Each own table as it is in the latest commit, and all else as another feed has it. */
  Feed withOwnFrom(Store store, Feed others) {
    List<Long> ids = ownIds();
    return (relation, selection, sink) -> {
      if (!ids.contains(relation)) {
        others.read(relation, selection, sink);
        return;
      }
      try (Snapshot latest = store.snapshot()) {
        Feed.allRows(latest).read(relation, selection, sink);
      }
    };
  }
}
