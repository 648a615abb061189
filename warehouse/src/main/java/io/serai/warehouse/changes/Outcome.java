package io.serai.warehouse.changes;

import io.serai.catalog.TableChange;
import io.serai.catalog.repository.Repository;
import io.serai.catalog.repository.SchemaChange;
import io.serai.maintenance.timeline.Changeset;
import io.serai.sql.evolution.Evolved;
import io.serai.warehouse.engine.Draft;
import java.util.List;
import java.util.function.Consumer;

/** What came of some changes. A commit writes it to the history, and EXPLAIN CHANGE shows it. */
record Outcome(
    List<TableChange> changes,
    Evolved evolved,
    List<Consequence> consequences,
    List<SchemaChange> rows)
    implements Consumer<Changeset> {
  /** Those that the draft would write, in their order. */
  static List<Outcome> in(Draft draft) {
    return draft.writes().stream()
        .filter(Outcome.class::isInstance)
        .map(Outcome.class::cast)
        .toList();
  }

  @Override
  public void accept(Changeset commit) {
    if (!rows.isEmpty()) {
      commit.apply(Repository.SCHEMA_CHANGE.put(rows));
    }
  }
}
