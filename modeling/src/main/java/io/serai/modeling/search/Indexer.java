package io.serai.modeling.search;

import com.google.common.collect.Maps;
import io.serai.catalog.Catalog;
import io.serai.catalog.LocalTable;
import io.serai.catalog.MirroredTable;
import io.serai.catalog.Relation;
import io.serai.catalog.View;
import io.serai.core.table.Layout;
import io.serai.core.table.Selection;
import io.serai.core.type.Type;
import io.serai.storage.Snapshot;
import io.serai.storage.TableVersion;
import java.io.Closeable;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.lucene.index.DirectoryReader;
import org.jspecify.annotations.Nullable;

/** Takes the index from one edition to the next, by the differences between their snapshots. */
final class Indexer implements Closeable {
  /** A column is indexed afresh once more than this, and half of its rows, were taken back. */
  private static final long FEW_RETRACTIONS = 100;

  private final ValueWriter writer;
  private Map<ColumnKey, Slot> slots = Map.of();
  private long nextSlot;

  private record Slot(long number, long retractions) {}

  Indexer(ValueWriter writer) {
    this.writer = writer;
  }

  /** Whether a relation's rows are people's data, and not Serai's own records or its archive. */
  static boolean hasData(Relation relation) {
    return relation instanceof LocalTable
        || relation instanceof MirroredTable
        || (relation instanceof View view && view.materialized());
  }

  /** After a failure, this indexer is of no more use. */
  Edition advance(@Nullable Edition from, Snapshot to, Catalog catalog) throws IOException {
    Map<ColumnKey, Slot> next = new HashMap<>();
    for (Relation relation : catalog.relations()) {
      TableVersion table = to.table(relation.id());
      if (table == null || !hasData(relation)) {
        continue;
      }
      TableVersion before = from == null ? null : from.snapshot().table(relation.id());
      Layout layout = table.layout();
      for (int i = 0; i < layout.types().size(); i++) {
        if (Prose.isIn(layout.types().get(i))) {
          ColumnKey key = new ColumnKey(relation.id(), layout.columnIds().get(i));
          next.put(key, follow(key, layout.types().get(i), before, table));
        }
      }
    }
    Map<ColumnKey, Long> numbers = Map.copyOf(Maps.transformValues(next, Slot::number));
    Set<Long> used = new HashSet<>(numbers.values());
    long[] unused =
        slots.values().stream().mapToLong(Slot::number).filter(it -> !used.contains(it)).toArray();
    if (unused.length > 0) {
      writer.delete(unused);
    }
    slots = next;
    DirectoryReader reader = writer.read(from == null ? null : from.reader());
    return new Edition(to.retain(), reader, numbers);
  }

  @Override
  public void close() throws IOException {
    writer.close();
  }

  private Slot follow(ColumnKey key, Type type, @Nullable TableVersion before, TableVersion table) {
    Slot slot = slots.get(key);
    if (slot != null && table.equals(before)) {
      return slot;
    }
    Selection column = Selection.of(List.of(key.column()));
    if (slot != null
        && before != null
        && table.continuesColumn(before, key.column())
        && table.rowCount() > before.rowCount() / 2
        && slot.retractions() <= Math.max(FEW_RETRACTIONS, table.rowCount() / 2)) {
      long more =
          writer.write(slot.number(), type, sink -> table.changesSince(before, column, sink));
      return new Slot(slot.number(), slot.retractions() + more);
    }
    long number = nextSlot++;
    writer.write(number, type, sink -> table.scan(column, sink));
    return new Slot(number, 0);
  }
}
