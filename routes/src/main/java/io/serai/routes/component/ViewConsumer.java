package io.serai.routes.component;

import io.serai.core.error.Problem;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.warehouse.ViewChange;
import io.serai.warehouse.ViewSubscriber;
import io.serai.warehouse.ViewSubscription;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.support.DefaultConsumer;
import org.jspecify.annotations.Nullable;

/** Runs the route on the subscription's thread, so exchanges follow one another in commit order. */
final class ViewConsumer extends DefaultConsumer implements ViewSubscriber {
  private final ViewEndpoint endpoint;
  private final String view;
  private final boolean snapshot;
  private final RouteLogs logs = new RouteLogs();
  private @Nullable ViewSubscription subscription;

  ViewConsumer(ViewEndpoint endpoint, Processor processor, String view, boolean snapshot) {
    super(endpoint, processor);
    this.endpoint = endpoint;
    this.view = view;
    this.snapshot = snapshot;
  }

  @Override
  protected void doStart() throws Exception {
    super.doStart();
    logs.add(getRouteId(), endpoint.getCamelContext(), endpoint.warehouse());
    subscription = endpoint.warehouse().subscribe(view, snapshot, this);
  }

  @Override
  protected void doStop() throws Exception {
    if (subscription != null) {
      subscription.close();
      subscription = null;
    }
    logs.close();
    super.doStop();
  }

  @Override
  public void changed(ViewChange change) {
    Instant start = Instant.now();
    List<WeightedRow> rows = new ArrayList<>();
    change.forEach((row, weight) -> rows.add(new WeightedRow(weight, row.toMap())));
    rows.sort(Comparator.comparing(row -> row.weight() > 0));
    Exchange exchange = createExchange(false);
    exchange.getMessage().setBody(rows);
    exchange.getMessage().setHeader(SeraiHeaders.VIEW, view);
    exchange.getMessage().setHeader(SeraiHeaders.TIMESTAMP, change.timestamp());
    try {
      getProcessor().process(exchange);
    } catch (Exception e) {
      exchange.setException(e);
    }
    SqlState outcome =
        exchange.getException() == null
            ? SqlState.SUCCESSFUL_COMPLETION
            : SeraiException.from(exchange.getException()).state();
    logs.count(getRouteId(), view, start, rows.size(), outcome);
    if (exchange.getException() != null) {
      getExceptionHandler()
          .handleException("A change of " + view + " was lost", exchange, exchange.getException());
    }
    releaseExchange(exchange, false);
  }

  @Override
  public void stalled(Problem problem) {
    report("Changes of " + view + " wait until it is right again", problem);
  }

  @Override
  public void failed(Problem problem) {
    report("No more changes of " + view + " will come until the route is restarted", problem);
  }

  /** The exception says it all, since that is what a route's error handler looks at. */
  private void report(String consequence, Problem cause) {
    String message = consequence + ": " + cause.message();
    Problem problem = new Problem(cause.state(), message, cause.detail(), cause.hint(), 0);
    getExceptionHandler().handleException(consequence, problem.toException());
  }
}
