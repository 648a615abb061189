package io.serai.maintenance.dataflow;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.table.Layout;
import io.serai.core.table.Selection;
import io.serai.maintenance.operator.OperatorContext;
import io.serai.sql.plan.LastingScan;
import io.serai.sql.plan.PlanNode;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Runs a {@link LastingScan}. A row that came with a value in a lost column leaves with NULL there,
 * so an index holds it twice, with weights that cancel for any reader of the other columns.
 */
final class LastingScanOperator implements FeedReader {
  private final PlanNode.Scan scan;
  private final OperatorContext context;
  private final Set<Integer> lost = new HashSet<>();

  LastingScanOperator(LastingScan plan, OperatorContext context) {
    this.scan = plan.scan();
    this.context = context;
  }

  @Override
  public void accept(int input, Batch changes) {
    throw new IllegalStateException("a scan has no input");
  }

  @Override
  public void read(Feed feed) {
    List<Integer> ids = scan.selection().columnIds();
    Layout layout = feed.layout(scan.relation());
    for (int i = 0; layout != null && i < ids.size(); i++) {
      int at = layout.columnIds().indexOf(ids.get(i));
      if (at < 0 || !layout.types().get(at).isHeldLike(scan.types().get(i))) {
        lost.add(ids.get(i));
      }
    }
    if (lost.isEmpty()) {
      feed.read(scan.relation(), scan.selection(), context.output());
    } else {
      List<Integer> left = ids.stream().filter(id -> !lost.contains(id)).toList();
      feed.read(scan.relation(), Selection.of(left), rows -> context.output().accept(padded(rows)));
    }
  }

  boolean hasLostAny() {
    return !lost.isEmpty();
  }

  boolean hasLost(long relation, int columnId) {
    return relation == scan.relation() && lost.contains(columnId);
  }

  private Batch padded(Batch rows) {
    Column[] columns = new Column[scan.types().size()];
    int next = 0;
    for (int i = 0; i < columns.length; i++) {
      boolean isLost = lost.contains(scan.selection().columnIds().get(i));
      columns[i] = isLost ? new Column(scan.types().get(i)) : rows.column(next++);
      for (int row = 0; isLost && row < rows.size(); row++) {
        columns[i].appendNull();
      }
    }
    return new Batch(columns, rows.weights(), rows.size());
  }
}
