package io.serai.warehouse.keep;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.core.column.Batch;
import io.serai.core.table.Edit;
import io.serai.core.type.Type;
import io.serai.core.value.JavaValues;
import io.serai.core.value.Value;
import io.serai.maintenance.timeline.UnkeptChanges;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/**
 * Which columns a transaction keeps, when views use the first column of table 1 and no other table.
 */
class UnkeptEditsTest implements UnkeptChanges {
  private final UnkeptEdits edits = new UnkeptEdits(() -> Map.of(1L, Set.of(7)));
  private final List<String> sent = new ArrayList<>();

  @AfterEach
  void close() {
    edits.close();
  }

  @Test
  void aSmallOneKeepsAll() {
    edits.belongsTo(5);
    add(1, "short");
    edits.belongsTo(6);
    edits.truncate(1);
    add(2, "short");
    edits.sendTo(this);
    assertThat(sent).containsExactly("5: 1 [7, 8] of 2", "6: truncate 1", "6: 2 [7, 8] of 2");
  }

  @Test
  void aLargeOneKeepsWhatViewsUseAndLosesOtherTables() {
    edits.belongsTo(5);
    add(2, "short");
    add(1, "x".repeat(5 << 20));
    edits.belongsTo(6);
    add(2, "short");
    add(2, "short");
    add(1, "short");
    edits.sendTo(this);
    assertThat(sent).containsExactly("5: lose 2", "5: 1 [7] of 1", "6: lose 2", "6: 1 [7] of 1");
    assertThat(edits.bytes()).isBetween(1L, 1000L);
  }

  @Override
  public void rows(long table, long transaction, List<Integer> columnIds, Batch rows) {
    sent.add(transaction + ": " + table + " " + columnIds + " of " + rows.width());
  }

  @Override
  public void addColumn(long table, int columnId, Value fill) {
    sent.add("column " + columnId);
  }

  @Override
  public void truncate(long table, long transaction) {
    sent.add(transaction + ": truncate " + table);
  }

  @Override
  public void lose(long table, long transaction) {
    sent.add(transaction + ": lose " + table);
  }

  private void add(long table, String text) {
    Batch row = Batch.of(List.of(Type.BIGINT, Type.TEXT));
    row.column(0).append(1);
    JavaValues.fromJava(text).appendTo(row.column(1));
    row.endRow(1);
    edits.rows(new Edit.Rows(table, row), List.of(7, 8));
  }
}
