package io.serai.routes.sink.camel;

import static java.util.Objects.requireNonNull;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.sink.Delivery;
import io.serai.core.sink.Outbox;
import io.serai.core.sink.Shape;
import io.serai.core.sink.SinkSettings;
import io.serai.routes.camel.Failures;
import io.serai.routes.camel.FolderCamel;
import io.serai.routes.camel.Uris;
import io.serai.routes.component.SeraiHeaders;
import io.serai.routes.option.Options;
import io.serai.routes.sink.Changes;
import io.serai.routes.sink.Target;
import java.io.IOException;
import org.apache.camel.CamelContext;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.ProducerTemplate;
import org.jspecify.annotations.Nullable;

/** An endpoint. It cannot say what it has, so a message may come again, under the same id. */
final class CamelTarget implements Target {
  private final SinkSettings settings;
  private final String uri;
  private @Nullable FolderCamel camel;
  private @Nullable ProducerTemplate producer;

  /** The last message that the endpoint took, which a retry need not repeat. */
  private long takenDelivery;

  private int takenParts;

  CamelTarget(SinkSettings settings, String uri) {
    this.settings = settings;
    this.uri = uri;
  }

  @Override
  public void attach(Shape shape) {
    try (FolderCamel trial = FolderCamel.open(settings.folder())) {
      Endpoint endpoint = trial.endpoint(uri);
      try {
        endpoint.createProducer();
      } catch (Exception | LinkageError refusal) {
        throw Options.invalid(
            "cannot send to %s: %s".formatted(Uris.redact(uri), Failures.describe(refusal, uri)));
      }
    }
  }

  /** It sends in the data folder's context, where {@code direct:} leads to a YAML route. */
  @Override
  public long open(CamelContext unused) {
    camel = FolderCamel.open(settings.folder());
    producer = camel.context().createProducerTemplate();
    producer.setDefaultEndpoint(camel.endpoint(uri));
    return Outbox.UNKNOWN;
  }

  @Override
  public boolean deliver(Delivery delivery) throws IOException {
    if (!Changes.canBeApplied(delivery)) {
      return false;
    }
    if (delivery.number() != takenDelivery) {
      takenDelivery = delivery.number();
      takenParts = 0;
    }
    Messages.split(delivery, (part, body) -> send(delivery, part, body));
    return true;
  }

  @Override
  public void close() {
    try (FolderCamel share = camel) {
      if (share != null && producer != null) {
        producer.stop();
      }
    } finally {
      camel = null;
      producer = null;
    }
  }

  /** Nothing tells a refusal from an outage, so each is tried again soon. */
  @Override
  public SeraiException explain(Throwable failure) {
    return failure instanceof SeraiException known ? known : notTaken(failure);
  }

  private void send(Delivery delivery, int part, String body) {
    if (part <= takenParts) {
      return;
    }
    settings.term().confirm();
    Exchange sent =
        requireNonNull(producer)
            .send(
                exchange -> {
                  Message message = exchange.getMessage();
                  String id = settings.identity() + "-" + delivery.number() + "-" + part;
                  message.setHeader(SeraiHeaders.MESSAGE_ID, id);
                  message.setHeader(SeraiHeaders.DELIVERY, delivery.number());
                  message.setHeader(SeraiHeaders.TIMESTAMP, delivery.timestamp());
                  message.setHeader(Exchange.CONTENT_TYPE, "application/json; charset=UTF-8");
                  message.setBody(body);
                });
    if (sent.getException() != null) {
      throw notTaken(sent.getException());
    }
    if (sent.isRollbackOnly()) {
      throw settings.error(SqlState.UNABLE_TO_CONNECT, "had a message rolled back by its route");
    }
    takenParts = part;
  }

  private SeraiException notTaken(Throwable failure) {
    return settings
        .error(
            SqlState.UNABLE_TO_CONNECT,
            "cannot send to %s: %s".formatted(Uris.redact(uri), Failures.describe(failure, uri)))
        .hint("Serai keeps trying.");
  }
}
