package io.serai.maintenance.index;

import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.column.Column;
import io.serai.core.table.Seek;
import io.serai.core.table.Selection;
import io.serai.core.type.Type;
import io.serai.core.value.Composites;
import io.serai.core.value.Value;
import io.serai.maintenance.dataflow.Feed;
import io.serai.maintenance.dataflow.FeedReader;
import io.serai.maintenance.operator.OperatorContext;
import io.serai.sql.plan.Edges;
import io.serai.sql.plan.Expr;
import io.serai.sql.plan.IndexScan;
import io.serai.sql.plan.IndexScan.Sought;
import io.serai.sql.plan.IndexScan.Source;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Reads a table through an index, in a query. If its input has more keys than it can keep, it reads
 * the whole table.
 *
 * <p>State: the keys of its input, up to a fixed size. Work: one search for each key.
 */
public final class IndexScanOperator implements FeedReader {
  private static final int MAX_KEYS = 1 << 17;

  private final IndexScan plan;
  private final OperatorContext context;
  private final List<Type> types = new ArrayList<>();
  private final int[] keyColumns;
  private final int[] strictColumns;
  private final int[] uncertainColumns;
  private final Batch keys;
  private boolean readsAll;

  public IndexScanOperator(IndexScan plan, OperatorContext context) {
    this.plan = plan;
    this.context = context;
    List<Type> keyTypes = new ArrayList<>();
    for (Sought sought : plan.prefix()) {
      Type type = plan.types().get(position(types.size()));
      types.add(type);
      if (sought.isJoined()) {
        keyTypes.add(type);
      }
    }
    this.keyColumns = inputColumns(Sought::isJoined);
    this.strictColumns = inputColumns(sought -> sought.source() == Source.INPUT);
    this.uncertainColumns = inputColumns(sought -> sought.source() == Source.INPUT_OR_ALL);
    this.keys = Batch.of(keyTypes);
    if (plan.inputs().isEmpty()) {
      keys.endRow(1);
    }
  }

  @Override
  public void accept(int input, Batch rows) {
    Batch given = rows.select(keyColumns);
    Column[] strict = rows.columns(strictColumns);
    Column[] uncertain = rows.columns(uncertainColumns);
    for (int row = 0; row < given.size() && !readsAll; row++) {
      if (!hasNull(strict, row)) {
        keys.append(given, row, 1);
        readsAll =
            hasNull(uncertain, row)
                || keys.size() > MAX_KEYS
                || keys.bytes() > 2L * Batch.TARGET_BYTES;
      }
    }
  }

  @Override
  public void read(Feed feed) {
    Column[] lists = new Column[types.size()];
    BatchSink output = context.output();
    for (int i = 0; i < lists.length; i++) {
      Sought sought = plan.prefix().get(i);
      lists[i] = values(sought, types.get(i));
      if (!sought.isJoined() && lists[i].size() == 0) {
        return;
      }
      if (sought.isExact(types.get(i))) {
        output = new EqualRows(position(i), lists[i], output);
      }
    }
    Selection selection = selection(lists);
    if (selection != null) {
      feed.read(plan.scan().relation(), selection, output);
    }
  }

  /** Null if there is nothing to read. */
  private @Nullable Selection selection(Column[] lists) {
    List<Selection.Bound> bounds = new ArrayList<>();
    for (IndexScan.Edge edge : plan.edges()) {
      if (!Edges.addBounds(edge, bounds)) {
        return null;
      }
    }
    List<Integer> columnIds = plan.scan().selection().columnIds();
    if (readsAll) {
      return new Selection(columnIds, bounds);
    }
    Batch prefixes = prefixes(lists);
    return prefixes.isEmpty()
        ? null
        : new Selection(
            columnIds, bounds, new Seek(plan.index(), prefixes, plan.walk(), context::checkIn));
  }

  /** Each of the input's keys with each choice from the lists of values. */
  private Batch prefixes(Column[] lists) {
    int choices = 1;
    for (int i = 0; i < lists.length; i++) {
      choices *= isJoined(i) ? 1 : lists[i].size();
    }
    Batch prefixes = Batch.of(types);
    for (int row = 0; row < keys.size() * choices; row++) {
      int choice = row % choices;
      for (int i = 0, key = 0; i < lists.length; i++) {
        if (isJoined(i)) {
          prefixes.column(i).append(keys.column(key++), row / choices);
        } else {
          prefixes.column(i).append(lists[i], choice % lists[i].size());
          choice /= lists[i].size();
        }
      }
      prefixes.endRow(1);
    }
    return prefixes;
  }

  /** Where a column of the index lies among those that are read. */
  private int position(int column) {
    return plan.scan().selection().columnIds().indexOf(plan.index().get(column).columnId());
  }

  private boolean isJoined(int column) {
    return plan.prefix().get(column).isJoined();
  }

  private int[] inputColumns(Predicate<Sought> which) {
    return plan.inputs().isEmpty()
        ? IntArrays.EMPTY_ARRAY
        : plan.prefix().stream().filter(which).mapToInt(Sought::inputColumn).toArray();
  }

  private static Column values(Sought sought, Type type) {
    Column values = new Column(type);
    if (sought.source() == Source.NULL) {
      values.appendNull();
    } else if (sought.source() == Source.CONSTANTS) {
      for (Expr constant : sought.values()) {
        Value value = ((Expr.Constant) constant).value();
        if (!value.isNull()) {
          value.appendTo(values);
        }
      }
    } else if (sought.source() == Source.ELEMENTS) {
      Value array = ((Expr.Constant) sought.values().get(0)).value();
      int count = array.isNull() ? 0 : Composites.count(array.word(), array.heap());
      for (int i = 0; i < count; i++) {
        if (!Composites.isNull(array.word(), array.heap(), i)) {
          values.append(Composites.get(array.word(), array.heap(), i), array.heap());
        }
      }
    }
    return values;
  }

  private static boolean hasNull(Column[] columns, int row) {
    for (Column column : columns) {
      if (column.isNull(row)) {
        return true;
      }
    }
    return false;
  }
}
