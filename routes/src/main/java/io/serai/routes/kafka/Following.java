package io.serai.routes.kafka;

import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import io.serai.core.error.SeraiException;
import io.serai.core.memory.HeapShares;
import io.serai.core.source.SourceHealth.State;
import io.serai.core.source.SourceSettings;
import io.serai.routes.feed.Attempt;
import io.serai.routes.feed.Request;
import io.serai.routes.load.Loader;
import io.serai.routes.message.Tables;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.LogTruncationException;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads all of a source's topics with one consumer, for as long as they keep their partitions. */
final class Following implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Following.class);
  private static final Duration POLL = Duration.ofMillis(25);
  private static final Duration SURVEY_EVERY = Duration.ofSeconds(1);

  /** A reload is one commit, so that readers never see the table empty, up to this size. */
  private static final long MOST_RELOAD_BYTES = HeapShares.part(12, 64 << 20);

  private static final int BYTES_BESIDE_A_MESSAGE = 500;

  /**
   * A transaction's markers are written just after its producer has been told of the commit. SYNC
   * waits this long for them, and then takes the transaction to be open.
   */
  private static final Duration MARKER_PATIENCE = Duration.ofSeconds(2);

  private final Cluster cluster;
  private final Attempt attempt;
  private final List<TableIntake> tables;
  private final Set<String> names;
  private final Consumer<byte[], byte[]> consumer;
  private final List<Sync> syncs = new ArrayList<>();
  private Map<String, Cluster.Topic> topics = Map.of();
  private long surveyedAt;

  /** A SYNC, with the ends of the partitions, and their ends short of any open transaction. */
  private record Sync(
      Request request, Map<TopicPartition, Long> ends, Map<TopicPartition, Long> stableEnds) {}

  /** Says that the topics are not what the consumer was set up for. */
  private static final class TopicsChanged extends Exception {
    private static final long serialVersionUID = 1L;
  }

  Following(SourceSettings source, Cluster cluster, Attempt attempt) {
    this.cluster = cluster;
    this.attempt = attempt;
    Loader loader = new Loader(attempt);
    Map<String, String> notes = attempt.notes();
    tables =
        attempt.tables().stream()
            .filter(it -> !it.table().isChild())
            .map(it -> new TableIntake(source, it, attempt, loader, cluster, notes))
            .toList();
    names = tables.stream().map(TableIntake::topic).collect(Collectors.toSet());
    consumer = cluster.consumer();
  }

  /** Returns when it has to begin again, from what is durable. */
  void run() throws ExecutionException, InterruptedException {
    topics = describe();
    for (TableIntake table : tables) {
      table.open(topics.get(table.topic()));
    }
    seek();
    first(TableIntake::stoppage).ifPresent(it -> LOG.warn("{}", it.getMessage()));
    try {
      while (true) {
        serve(attempt.requests(consumer.assignment().isEmpty() ? POLL : Duration.ZERO));
        answerSyncs();
        load(poll());
        answerSyncs();
      }
    } catch (LogTruncationException lost) {
      // The partition may have grown past the place again, and then nothing else shows the loss.
      for (var divergence : lost.divergentOffsets().entrySet()) {
        for (TableIntake table : readersOf(divergence.getKey())) {
          table.stop(Extent.lostTail(divergence.getKey(), divergence.getValue().offset()));
        }
      }
    } catch (TopicsChanged | OffsetOutOfRangeException changed) {
      LOG.debug("The topics have changed", changed);
    }
  }

  @Override
  public void close() {
    Cluster.close(consumer);
  }

  private void serve(List<Request> requests)
      throws ExecutionException, InterruptedException, TopicsChanged {
    if (!requests.isEmpty()) {
      survey();
    }
    for (Request request : requests) {
      Optional<TableIntake> table =
          tables.stream().filter(it -> it.id() == request.table()).findAny();
      if (request.kind() == Request.Kind.SYNC) {
        syncs.add(sync(request));
      } else if (table.isEmpty()) {
        request.done().completeExceptionally(Tables.hasNoMessages());
      } else if (request.kind() == Request.Kind.RETRY) {
        table.get().retry();
        attempt.answer(List.of(request));
      } else if (topics.containsKey(table.get().topic())) {
        reload(table.get(), request);
      } else {
        request.done().completeExceptionally(table.get().missingTopic());
      }
    }
  }

  private Sync sync(Request request) throws ExecutionException, InterruptedException {
    return new Sync(
        request,
        cluster.endOffsets(consumer.assignment(), IsolationLevel.READ_UNCOMMITTED),
        cluster.endOffsets(consumer.assignment(), IsolationLevel.READ_COMMITTED));
  }

  private void reload(TableIntake table, Request request)
      throws ExecutionException, InterruptedException, TopicsChanged {
    table.startOver();
    table.open(topics.get(table.topic()));
    seek();
    Sync sync = sync(request);
    List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>();
    long bytes = 0;
    while (bytes < MOST_RELOAD_BYTES
        && table.partitions().stream()
            .anyMatch(it -> consumer.position(it) < sync.stableEnds().getOrDefault(it, 0L))) {
      for (ConsumerRecord<byte[], byte[]> record : poll()) {
        records.add(record);
        bytes += record.serializedValueSize() + BYTES_BESIDE_A_MESSAGE;
      }
    }
    load(records);
    syncs.add(sync);
  }

  /** The records of all partitions, in the order of their timestamps as far as each allows. */
  private List<ConsumerRecord<byte[], byte[]>> poll()
      throws ExecutionException, InterruptedException, TopicsChanged {
    ConsumerRecords<byte[], byte[]> polled =
        consumer.assignment().isEmpty() ? ConsumerRecords.empty() : consumer.poll(POLL);
    // A consumer would read on in a topic that is made again, at the offsets of the old one.
    if (!polled.isEmpty() || System.nanoTime() - surveyedAt > SURVEY_EVERY.toNanos()) {
      survey();
    }
    List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>(polled.count());
    Iterables.addAll(
        records,
        Iterables.mergeSorted(
            polled.partitions().stream().map(polled::records).toList(),
            Comparator.comparingLong(ConsumerRecord::timestamp)));
    return records;
  }

  private void load(List<ConsumerRecord<byte[], byte[]>> records)
      throws ExecutionException, InterruptedException {
    Map<TopicPartition, Long> reached = Maps.toMap(consumer.assignment(), consumer::position);
    boolean inPlace = true;
    for (TableIntake table : tables) {
      inPlace &=
          table.take(Iterables.filter(records, it -> it.topic().equals(table.topic())), reached);
    }
    if (!inPlace) {
      seek();
    }
  }

  private void answerSyncs() {
    syncs.removeIf(
        sync -> {
          Request request = sync.request();
          boolean isPatient = System.nanoTime() - request.madeAt() < MARKER_PATIENCE.toNanos();
          Map<TopicPartition, Long> ends = isPatient ? sync.ends() : sync.stableEnds();
          if (!tables.stream().allMatch(table -> table.hasReached(ends))) {
            return request.done().isDone();
          }
          Optional<SeraiException> stoppage = first(TableIntake::stoppage);
          if (request.kind() == Request.Kind.SYNC && stoppage.isPresent()) {
            request.done().completeExceptionally(stoppage.get());
          } else {
            attempt.answer(List.of(request));
          }
          return true;
        });
  }

  /** Puts the consumer where the table that is furthest behind needs it. */
  private void seek() {
    Map<TopicPartition, Long> offsets = new HashMap<>();
    for (TableIntake table : tables) {
      table.partitions().forEach(it -> offsets.merge(it, table.offset(it), Math::min));
    }
    consumer.assign(offsets.keySet());
    offsets.forEach(consumer::seek);
    Optional<SeraiException> stoppage = first(TableIntake::stoppage);
    attempt
        .health()
        .enter(
            stoppage.isPresent() ? State.FAILED : State.RUNNING,
            stoppage
                .or(() -> first(TableIntake::warning))
                .map(SeraiException::problem)
                .orElse(null));
  }

  private void survey() throws ExecutionException, InterruptedException, TopicsChanged {
    if (!describe().equals(topics)) {
      throw new TopicsChanged();
    }
  }

  private Map<String, Cluster.Topic> describe() throws ExecutionException, InterruptedException {
    surveyedAt = System.nanoTime();
    if (names.isEmpty()) {
      cluster.reach();
    }
    return cluster.topics(names);
  }

  private List<TableIntake> readersOf(TopicPartition partition) {
    return tables.stream().filter(it -> it.partitions().contains(partition)).toList();
  }

  private Optional<SeraiException> first(Function<TableIntake, Optional<SeraiException>> trouble) {
    return tables.stream().flatMap(table -> trouble.apply(table).stream()).findFirst();
  }
}
