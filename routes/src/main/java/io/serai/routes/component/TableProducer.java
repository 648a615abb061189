package io.serai.routes.component;

import static java.util.Objects.requireNonNull;

import io.serai.core.column.Batch;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.warehouse.ResultColumn;
import io.serai.warehouse.Row;
import io.serai.warehouse.TableChanges;
import io.serai.warehouse.TableChanges.Operation;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.camel.Exchange;
import org.apache.camel.InvalidPayloadException;
import org.apache.camel.Message;
import org.apache.camel.support.DefaultProducer;
import org.apache.camel.support.ExchangeHelper;
import org.jspecify.annotations.Nullable;

/** Turns a message's body into the changes of one transaction. */
final class TableProducer extends DefaultProducer {
  private final TableEndpoint endpoint;
  private final String table;
  private final Operation defaultOperation;
  private final RouteLogs logs = new RouteLogs();

  TableProducer(TableEndpoint endpoint, String table, Operation defaultOperation) {
    super(endpoint);
    this.endpoint = endpoint;
    this.table = table;
    this.defaultOperation = defaultOperation;
  }

  @Override
  public void process(Exchange exchange) throws InvalidPayloadException {
    Instant start = Instant.now();
    Message message = exchange.getMessage();
    Operation operation =
        requireNonNull(
            message.getHeader(SeraiHeaders.OPERATION, defaultOperation, Operation.class));
    TableChanges changes = changes(message.getMandatoryBody(), operation);
    String route = ExchangeHelper.getAtRouteId(exchange);
    logs.add(route, exchange.getContext(), endpoint.warehouse());
    try {
      long written = endpoint.warehouse().write(table, changes);
      logs.count(route, table, start, written, SqlState.SUCCESSFUL_COMPLETION);
      message.setHeader(SeraiHeaders.ROW_COUNT, written);
    } catch (SeraiException failure) {
      logs.count(route, table, start, changes.list().size(), failure.state());
      throw failure;
    }
  }

  @Override
  protected void doStop() {
    logs.close();
  }

  private TableChanges changes(Object body, Operation operation) {
    Iterable<?> elements =
        body instanceof Batch batch
            ? rowsOf(batch)
            : body instanceof Iterable<?> many ? many : List.of(body);
    TableChanges changes = new TableChanges();
    // The old row of an update must leave before the new one takes its key.
    List<Map<String, @Nullable Object>> coming = new ArrayList<>();
    for (Object element : elements) {
      WeightedRow row = row(element);
      for (long copies = Math.abs(row.weight()); copies > 0; copies--) {
        if (row.weight() < 0) {
          changes.delete(row.row());
        } else {
          coming.add(row.row());
        }
      }
    }
    coming.forEach(row -> changes.add(operation, row));
    return changes;
  }

  private List<WeightedRow> rowsOf(Batch batch) {
    List<ResultColumn> columns = endpoint.warehouse().describe(table).columns();
    if (batch.width() != columns.size()) {
      throw SqlState.DATATYPE_MISMATCH.error(
          "table %s has %d columns, but the batch has %d"
              .formatted(table, columns.size(), batch.width()));
    }
    return IntStream.range(0, batch.size())
        .mapToObj(row -> new WeightedRow(batch.weight(row), Row.of(columns, batch, row).toMap()))
        .toList();
  }

  private WeightedRow row(@Nullable Object element) {
    if (element instanceof WeightedRow weighted) {
      return weighted;
    }
    if (element instanceof Map<?, ?> map) {
      return new WeightedRow(1, byName(map));
    }
    String found = element == null ? "null" : "a " + element.getClass().getName();
    throw SqlState.DATATYPE_MISMATCH
        .error("cannot write " + found + " to table " + table)
        .hint("Send a Map, a WeightedRow, a list of either, or a Batch.");
  }

  /** A copy would cost as much as the write, so only a map with other keys than names gets one. */
  @SuppressWarnings("unchecked")
  private static Map<String, @Nullable Object> byName(Map<?, ?> map) {
    for (Object key : map.keySet()) {
      if (!(key instanceof String)) {
        return withKeysSpelled(map);
      }
    }
    return (Map<String, @Nullable Object>) map;
  }

  private static Map<String, @Nullable Object> withKeysSpelled(Map<?, ?> map) {
    Map<String, @Nullable Object> row = new LinkedHashMap<>();
    map.forEach((column, value) -> row.put(String.valueOf(column), value));
    return row;
  }
}
