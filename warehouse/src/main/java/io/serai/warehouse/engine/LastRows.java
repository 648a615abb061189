package io.serai.warehouse.engine;

import io.serai.catalog.ArchivedTable;
import io.serai.catalog.Catalog;
import io.serai.catalog.MirroredTable;
import io.serai.catalog.Relation;
import io.serai.catalog.View;
import io.serai.core.table.Edit;
import io.serai.maintenance.Maintainer;
import io.serai.maintenance.Reading;
import io.serai.maintenance.view.ViewStatus;
import io.serai.maintenance.view.ViewStatus.State;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * The archive's share in a change that suspends views: a copy of each one's rows, if those are
 * right.
 *
 * @param catalog without the archive's entries for views that have no such rows
 */
record LastRows(Catalog catalog, List<Edit.Freeze> copies) {
  /** After that, the source's later changes matter more than the archive. */
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  /** The reading is that of the commit just before the change. */
  static LastRows of(Catalog before, Catalog after, Reading last) {
    Catalog catalog = after;
    List<Edit.Freeze> copies = new ArrayList<>();
    for (ArchivedTable entry : newEntries(before, after)) {
      if (before.relation(entry.origin()) instanceof View view
          && view.layout().equals(entry.layout())
          && before.upstream(List.of(view)).stream().allMatch(it -> isRight(it, last))) {
        copies.add(new Edit.Freeze(view.id(), entry.id(), view.layout().columnIds()));
      } else {
        catalog = catalog.withoutRelation(entry);
      }
    }
    return new LastRows(catalog, copies);
  }

  /** Views are filled anew at each start, just when the changes made meanwhile arrive. */
  static void awaitFills(Catalog before, Catalog after, Maintainer maintainer) {
    List<Long> suspended = newEntries(before, after).stream().map(ArchivedTable::origin).toList();
    List<Relation> inputs =
        before.upstream(before.views().stream().filter(it -> suspended.contains(it.id())).toList());
    Instant end = Instant.now().plus(PATIENCE);
    long seen = Long.MIN_VALUE;
    while (Instant.now().isBefore(end)) {
      try (Reading reading = maintainer.readAfter(seen, Cancellation.POLL)) {
        if (inputs.stream().noneMatch(input -> isOnItsWay(input, reading))) {
          return;
        }
        seen = reading.timestamp();
      }
    }
  }

  private static List<ArchivedTable> newEntries(Catalog before, Catalog after) {
    List<ArchivedTable> entries = new ArrayList<>();
    for (Relation relation : after.relations()) {
      if (relation instanceof ArchivedTable entry
          && entry.cause().reason() == ArchivedTable.Reason.SUSPENDED_VIEW
          && before.relation(entry.id()) == null) {
        entries.add(entry);
      }
    }
    return entries;
  }

  private static boolean isRight(Relation relation, Reading reading) {
    if (relation instanceof View view && view.materialized()) {
      ViewStatus status = reading.view(view.id());
      return status.state() == State.CURRENT && status.problem() == null && !status.behind();
    }
    return !(relation instanceof MirroredTable table)
        || (table.loaded() && table.unreadable() == null);
  }

  private static boolean isOnItsWay(Relation relation, Reading reading) {
    State state = reading.view(relation.id()).state();
    return state == State.FILLING || state == State.CATCHING_UP;
  }
}
