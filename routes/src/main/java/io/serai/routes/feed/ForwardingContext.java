package io.serai.routes.feed;

import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.source.Rejection;
import io.serai.core.source.RowChecks;
import io.serai.core.source.SourceContext;
import io.serai.core.source.SourceTable;
import io.serai.core.value.Value;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Shows what the warehouse has made durable, and leaves transactions to its subclass. */
public abstract class ForwardingContext implements SourceContext {
  protected final SourceContext warehouse;

  protected ForwardingContext(SourceContext warehouse) {
    this.warehouse = warehouse;
  }

  @Override
  public @Nullable String position() {
    return warehouse.position();
  }

  @Override
  public List<Mirror> tables() {
    return warehouse.tables();
  }

  @Override
  public Map<String, String> notes() {
    return warehouse.notes();
  }

  @Override
  public void scan(long table, BatchSink sink) {
    warehouse.scan(table, sink);
  }

  @Override
  public void scan(long table, int place, Value value, BatchSink sink) {
    warehouse.scan(table, place, value, sink);
  }

  @Override
  public void lookup(long table, Batch keys, BatchSink sink) {
    warehouse.lookup(table, keys, sink);
  }

  @Override
  public void lookup(long table, List<Integer> places, Batch values, BatchSink sink) {
    warehouse.lookup(table, places, values, sink);
  }

  @Override
  public void rejections(long table, Consumer<Rejection.Stored> sink) {
    warehouse.rejections(table, sink);
  }

  @Override
  public boolean keepsHistory() {
    return warehouse.keepsHistory();
  }

  @Override
  public RowChecks checks(SourceTable table) {
    return warehouse.checks(table);
  }
}
