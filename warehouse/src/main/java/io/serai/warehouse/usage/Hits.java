package io.serai.warehouse.usage;

import static io.serai.warehouse.usage.UsageTables.QUERY_COLUMN_HIT;
import static io.serai.warehouse.usage.UsageTables.QUERY_TABLE_HIT;

import io.serai.catalog.Attribute;
import io.serai.catalog.Catalog;
import io.serai.catalog.Relation;
import io.serai.catalog.repository.Ledger;
import io.serai.core.table.Edit;
import io.serai.storage.Contents;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The totals for each relation and column. They stay for as long as what they count. */
final class Hits {
  private final Map<Use, Hit> totals = new ConcurrentHashMap<>();
  private final Map<Use, Hit> changed = new HashMap<>();
  private final List<Hit> gone = new ArrayList<>();

  Hits(Contents stored) {
    StoredRows.of(QUERY_TABLE_HIT, stored).forEach(row -> recover(row, Use.RELATION, ""));
    StoredRows.of(QUERY_COLUMN_HIT, stored)
        .forEach(row -> recover(row, (int) row.whole("column_number"), row.text("column_name")));
  }

  /** Any thread may read it. */
  Collection<Hit> all() {
    return totals.values();
  }

  void count(Use use, long calls, Instant time, Catalog catalog) {
    Hit before = totals.get(use);
    Hit after =
        before == null
            ? named(use, calls, time, catalog)
            : new Hit(
                use,
                before.table(),
                before.column(),
                before.hits() + calls,
                time.isAfter(before.lastUsed()) ? time : before.lastUsed());
    if (after != null) {
      totals.put(use, after);
      changed.put(use, after);
    }
  }

  /** Takes today's names, and forgets what has been dropped. */
  void follow(Catalog catalog) {
    for (Hit hit : List.copyOf(totals.values())) {
      Hit today = named(hit.use(), hit.hits(), hit.lastUsed(), catalog);
      if (today == null) {
        totals.remove(hit.use());
        gone.add(hit);
      } else if (!today.equals(hit)) {
        totals.put(hit.use(), today);
        changed.put(hit.use(), today);
      }
    }
  }

  void writeTo(List<Edit> edits) {
    write(QUERY_TABLE_HIT, true, edits);
    write(QUERY_COLUMN_HIT, false, edits);
    changed.clear();
    gone.clear();
  }

  private void write(Ledger<Hit> ledger, boolean ofRelations, List<Edit> edits) {
    Function<Collection<Hit>, List<Hit>> own =
        hits ->
            hits.stream().filter(it -> (it.use().column() == Use.RELATION) == ofRelations).toList();
    List<Hit> removed = own.apply(gone);
    if (!removed.isEmpty()) {
      edits.add(ledger.delete(removed));
    }
    List<Hit> put = own.apply(changed.values());
    if (!put.isEmpty()) {
      edits.add(ledger.put(put));
    }
  }

  private void recover(StoredRows.Cells row, int number, String column) {
    Use use = new Use(row.whole("table_id"), number, row.text("role"));
    totals.put(
        use,
        new Hit(use, row.text("table_name"), column, row.whole("hits"), row.time("last_used")));
  }

  private static @Nullable Hit named(Use use, long hits, Instant time, Catalog catalog) {
    Relation relation = catalog.relation(use.relation());
    if (relation == null) {
      return null;
    }
    if (use.column() == Use.RELATION) {
      return new Hit(use, relation.qualifiedName(), "", hits, time);
    }
    Attribute column = relation.numbered(use.column());
    return column == null
        ? null
        : new Hit(use, relation.qualifiedName(), column.name(), hits, time);
  }
}
