package io.serai.routes.camel;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.source.SourceContext.Mirror;
import io.serai.core.source.SourceHealth.State;
import io.serai.core.source.SourceSettings;
import io.serai.core.source.SourceTransaction;
import io.serai.routes.feed.Attempt;
import io.serai.routes.feed.Request;
import io.serai.routes.load.Load;
import io.serai.routes.load.Loader;
import io.serai.routes.load.Message;
import io.serai.routes.message.Tables;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Loads the exchanges that wait, all in one commit, and lets them go on once that is durable. */
final class Receiving {
  private static final Duration PATIENCE = Duration.ofMillis(20);

  private final SourceSettings source;
  private final Attempt attempt;
  private final Consumers consumers;
  private final Loader loader;
  private final Map<Long, Receiver> tables = new LinkedHashMap<>();

  private record Receiver(EndpointTable table, SeenIds seen) {}

  Receiving(SourceSettings source, Attempt attempt, Consumers consumers) {
    this.source = source;
    this.attempt = attempt;
    this.consumers = consumers;
    this.loader = new Loader(attempt);
    Map<String, String> notes = attempt.notes();
    for (Mirror mirror : attempt.tables()) {
      if (!mirror.table().isChild()) {
        EndpointTable table = new EndpointTable(mirror.table(), source);
        tables.put(mirror.id(), new Receiver(table, new SeenIds(table, notes)));
      }
    }
  }

  void run() throws InterruptedException {
    tables.values().stream().map(it -> it.table().uri()).distinct().forEach(consumers::start);
    while (true) {
      Optional<SeraiException> trouble = consumers.trouble();
      attempt
          .health()
          .enter(
              trouble.isPresent() ? State.RECONNECTING : State.RUNNING,
              trouble.map(SeraiException::problem).orElse(null));
      List<Request> requests = attempt.requests(Duration.ZERO);
      load(consumers.take(requests.isEmpty() ? PATIENCE : Duration.ZERO));
      for (Request request : requests) {
        serve(request);
      }
    }
  }

  private void load(List<Parcel> parcels) throws InterruptedException {
    int ended = 0;
    try {
      int size = parcels.size() > 1 && takesOneByOne() ? 1 : parcels.size();
      for (; ended < parcels.size(); ended += size) {
        commit(parcels.subList(ended, ended + size));
      }
    } catch (InterruptedException | RuntimeException | Error failure) {
      parcels.subList(ended, parcels.size()).forEach(parcel -> parcel.end(failure));
      throw failure;
    }
  }

  private boolean takesOneByOne() throws InterruptedException {
    for (Receiver receiver : tables.values()) {
      if (loader.takesOneByOne(receiver.table().localId())) {
        return true;
      }
    }
    return false;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The outcome goes to the exchanges.
  private void commit(List<Parcel> parcels) throws InterruptedException {
    try (SourceTransaction transaction = attempt.begin()) {
      for (Receiver receiver : tables.values()) {
        load(parcels, receiver.table(), receiver.seen(), transaction);
      }
      transaction
          .commit("", Instant.now())
          .whenComplete((ok, failure) -> parcels.forEach(parcel -> parcel.end(failure)));
    }
  }

  private void load(
      List<Parcel> parcels, EndpointTable table, SeenIds seen, SourceTransaction transaction)
      throws InterruptedException {
    List<Message> messages = new ArrayList<>();
    for (Parcel parcel : parcels) {
      if (parcel.uri().equals(table.uri()) && parcel.bytes() > 0) {
        String id = parcel.id(table);
        if (id == null || seen.add(id, transaction)) {
          messages.add(parcel.message(table));
        }
      }
    }
    if (!messages.isEmpty()) {
      String first = messages.get(0).origin();
      String origin =
          messages.size() == 1 ? first : first + " and " + (messages.size() - 1) + " more";
      loader.messages(transaction, table.localId(), origin, messages);
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The outcome goes to the request.
  private void serve(Request request) throws InterruptedException {
    Receiver receiver = tables.get(request.table());
    if (request.kind() == Request.Kind.SYNC) {
      consumers
          .drain()
          .whenComplete(
              (ok, failure) -> {
                Optional<SeraiException> trouble =
                    failure == null
                        ? consumers.trouble()
                        : Optional.of(SeraiException.from(failure));
                trouble.ifPresentOrElse(
                    request.done()::completeExceptionally, () -> attempt.answer(List.of(request)));
              });
    } else if (request.kind() == Request.Kind.RELOAD) {
      request
          .done()
          .completeExceptionally(
              source.error(SqlState.FEATURE_NOT_SUPPORTED, "cannot read its messages again"));
    } else if (receiver == null) {
      request.done().completeExceptionally(Tables.hasNoMessages());
    } else {
      try (Load load = loader.retry(receiver.table().localId(), receiver.table()::reader)) {
        load.transaction().commit("", Instant.now());
      }
      attempt.answer(List.of(request));
    }
  }
}
