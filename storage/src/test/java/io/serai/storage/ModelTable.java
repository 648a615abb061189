package io.serai.storage;

import io.serai.core.table.Layout;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The plainest reading of what edits mean, over rows as text. */
final class ModelTable {
  private final Layout layout;
  private final Map<List<String>, Stored> rows = new HashMap<>();

  /** During a reload, the rows from before it, which only serve cells that are not given. */
  private final Map<List<String>, Stored> stale = new HashMap<>();

  private record Stored(List<String> cells, long copies) {}

  ModelTable(Layout layout) {
    this.layout = layout;
  }

  Layout layout() {
    return layout;
  }

  ModelTable copy() {
    ModelTable copy = new ModelTable(layout);
    copy.rows.putAll(rows);
    return copy;
  }

  /** The number of copies of each row. */
  Map<List<String>, Long> contents() {
    Map<List<String>, Long> contents = new HashMap<>();
    rows.values().forEach(row -> contents.put(row.cells, row.copies));
    return contents;
  }

  long count(List<String> cells) {
    Stored found = rows.get(keyOf(cells));
    return found == null ? 0 : found.copies;
  }

  void truncate() {
    rows.clear();
    stale.clear();
  }

  void beginReload() {
    stale.putAll(rows);
    rows.clear();
  }

  void endReload() {
    stale.clear();
  }

  void apply(List<String> batch) {
    Stored removed = null;
    for (String row : batch) {
      long weight = Rows.weight(row);
      if (weight == 0) {
        continue;
      }
      List<String> cells = complete(Rows.cells(row), removed);
      List<String> key = keyOf(cells);
      Stored current = rows.remove(key);
      Stored replaced = current == null ? stale.remove(key) : current;
      if (layout.key().isEmpty()) {
        long copies = weight + (current == null ? 0 : current.copies);
        if (copies > 0) {
          rows.put(key, new Stored(cells, copies));
        }
      } else if (weight > 0) {
        rows.put(
            key, new Stored(replaced == null ? cells : complete(Rows.cells(row), replaced), 1));
      }
      removed = weight < 0 ? replaced : null;
    }
  }

  private List<String> complete(List<String> given, Stored donor) {
    List<String> cells = new ArrayList<>(given);
    for (int i = 0; i < cells.size(); i++) {
      if (cells.get(i).equals("~")) {
        cells.set(i, donor == null ? "NULL" : donor.cells.get(i));
      }
    }
    return cells;
  }

  private List<String> keyOf(List<String> cells) {
    return layout.key().isEmpty()
        ? cells
        : layout.key().stream().map(id -> cells.get(layout.columnIds().indexOf(id))).toList();
  }
}
