package io.serai.routes.component;

import io.serai.warehouse.Result;
import io.serai.warehouse.Row;
import io.serai.warehouse.Session;
import java.util.Collection;
import org.apache.camel.Exchange;
import org.apache.camel.InvalidPayloadException;
import org.apache.camel.Message;
import org.apache.camel.Producer;
import org.apache.camel.support.DefaultProducer;
import org.apache.camel.support.ExchangeHelper;
import org.jspecify.annotations.Nullable;

/** {@code serai:query}: runs the SQL in the body, and replaces it with a list of rows as maps. */
public final class QueryEndpoint extends SeraiEndpoint {
  QueryEndpoint(String uri, SeraiComponent component) {
    super(uri, component);
  }

  @Override
  public Producer createProducer() {
    return new DefaultProducer(this) {
      private final RouteLogs logs = new RouteLogs();

      @Override
      public void process(Exchange exchange) throws InvalidPayloadException {
        Message message = exchange.getMessage();
        String sql = message.getMandatoryBody(String.class);
        String route = ExchangeHelper.getAtRouteId(exchange);
        logs.add(route, exchange.getContext(), warehouse());
        try (Session session = warehouse().session()) {
          session.identify(route == null ? "camel" : "camel:" + route);
          Result result =
              session.execute(sql, parameters(message.getHeader(SeraiHeaders.PARAMETERS)));
          message.setBody(result.rows().stream().map(Row::toMap).toList());
          message.setHeader(SeraiHeaders.ROW_COUNT, result.count());
        }
      }

      @Override
      protected void doStop() {
        logs.close();
      }
    };
  }

  /** A lone value stays whole: Camel's own conversion to a list would split a text at commas. */
  private static Object[] parameters(@Nullable Object header) {
    if (header instanceof Collection<?> values) {
      return values.toArray();
    }
    if (header instanceof Object[] values) {
      return values;
    }
    return header == null ? new Object[0] : new Object[] {header};
  }
}
