package io.serai.warehouse.subscribe;

import static java.util.Objects.requireNonNull;

import io.serai.catalog.View;
import io.serai.core.error.SqlState;
import io.serai.core.type.Type;
import io.serai.core.value.Value;
import io.serai.maintenance.Maintainer;
import io.serai.maintenance.Reading;
import io.serai.maintenance.history.ChangeReader;
import io.serai.sql.bind.BoundArguments;
import io.serai.sql.syntax.ClientStatement;
import io.serai.sql.syntax.Expression;
import io.serai.sql.syntax.Quoting;
import io.serai.warehouse.ResultColumn;
import io.serai.warehouse.TransactionStatus;
import io.serai.warehouse.query.ReadGate;
import io.serai.warehouse.schema.Relations;
import io.serai.warehouse.statement.Description;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.RowSource;
import io.serai.warehouse.statement.Streaming;
import io.serai.warehouse.transaction.OpenTransaction;
import io.serai.warehouse.usage.Reads;
import java.util.ArrayList;
import java.util.List;

/** SUBSCRIBE: a view's rows, and then its changes as they commit. */
final class Subscribe implements Streaming<ClientStatement.Subscribe> {
  private static final String COMMAND = "SUBSCRIBE";

  @Override
  public Description describe(ClientStatement.Subscribe subscribe, Execution execution) {
    View view = Relations.materializedView(execution.binder().relation(subscribe.view()));
    return new Description(after(subscribe, execution).parameterTypes(), columns(view));
  }

  @Override
  public RowSource open(ClientStatement.Subscribe subscribe, Execution execution) {
    SubscribeOptions options = SubscribeOptions.of(subscribe);
    List<Value> after = after(subscribe, execution).evaluate();
    if (after.stream().anyMatch(Value::isNull)) {
      throw SqlState.NULL_VALUE_NOT_ALLOWED.error("the timestamp after AFTER must not be null");
    }
    View view = admit(subscribe, execution);
    execution.objects().trace().reads(() -> Reads.ofSubscription(view, execution.catalog()));
    // The catalog came with a snapshot, which would keep a note of every later removal.
    execution.transaction().refresh();
    view.lost()
        .forEach(
            (number, gone) ->
                execution.notice(gone.noticeFor(requireNonNull(view.numbered(number)).name())));
    Maintainer maintainer = execution.engine().maintainer();
    long now;
    try (Reading latest = maintainer.read()) {
      now = latest.timestamp();
    }
    Runnable check =
        () -> {
          execution.cancellation().check();
          execution.sink().idle();
        };
    String name = Quoting.name(view.schema(), view.name());
    SubscribedView told = SubscribedView.of(view, view.lost().keySet(), execution.engine());
    ChangeReader reader = maintainer.subscribers().read(told, name, options.maxBacklog());
    try {
      if (after.isEmpty()) {
        reader.begin(now, options.snapshot(), check);
      } else {
        reader.resume(now, after.get(0).word(), check);
      }
      return new ChangeRows(reader, columns(view), options);
    } catch (RuntimeException | Error failure) {
      reader.close();
      throw failure;
    }
  }

  /** Waits for the view as a read does, but leaves the transaction without a snapshot to keep. */
  private static View admit(ClientStatement.Subscribe subscribe, Execution execution) {
    if (execution.control().status() == TransactionStatus.IDLE
        && execution.transaction().changesAnything()) {
      execution.releaseSnapshot(COMMAND);
    }
    OpenTransaction transaction = execution.transaction();
    if (transaction.changesAnything()) {
      throw SqlState.ACTIVE_SQL_TRANSACTION
          .error(COMMAND + " cannot run in a transaction block that has made changes")
          .hint("Run COMMIT first.");
    }
    boolean wasPinned = transaction.isPinned();
    View view = new ReadGate(execution).admitView(subscribe.view());
    if (wasPinned) {
      execution.notice(
          SqlState.WARNING
              .error("this transaction keeps its snapshot for as long as the subscription runs")
              .hint("Subscribe in a transaction that has read no rows.")
              .problem());
    } else {
      transaction.unpin();
    }
    return view;
  }

  private static BoundArguments after(ClientStatement.Subscribe subscribe, Execution execution) {
    List<Expression> after = subscribe.after() == null ? List.of() : List.of(subscribe.after());
    return execution.binder().arguments(after, List.of(Type.BIGINT));
  }

  private static List<ResultColumn> columns(View view) {
    List<ResultColumn> columns = new ArrayList<>();
    columns.add(new ResultColumn("timestamp", Type.BIGINT));
    columns.add(new ResultColumn("weight", Type.BIGINT));
    columns.addAll(Relations.columns(view));
    return List.copyOf(columns);
  }
}
