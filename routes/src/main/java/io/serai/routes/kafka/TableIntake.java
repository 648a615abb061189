package io.serai.routes.kafka;

import static java.util.Objects.requireNonNull;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.source.LoadAudit;
import io.serai.core.source.SourceContext.Mirror;
import io.serai.core.source.SourceSettings;
import io.serai.core.source.SourceTable;
import io.serai.core.source.SourceTransaction;
import io.serai.routes.feed.Attempt;
import io.serai.routes.feed.Json;
import io.serai.routes.load.Load;
import io.serai.routes.load.Loader;
import io.serai.routes.load.Message;
import io.serai.routes.record.Records;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.function.BiConsumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One table's way from its topic into the warehouse. Rows and offsets always commit together. */
final class TableIntake implements Decoder.Output {
  private static final Logger LOG = LoggerFactory.getLogger(TableIntake.class);
  private static final String AT_A_GAP =
      "Set the option on_gap to 'skip' to go on with the rows that it has, or use RELOAD TABLE to"
          + " replace them with what the topic holds now.";

  private final SourceSettings source;
  private final long id;
  private final TopicTable table;
  private final Attempt attempt;
  private final Loader loader;
  private final Cluster cluster;
  private final String note;
  private final List<Message> pending = new ArrayList<>();

  private Bookmark committed;
  private Bookmark bookmark;
  private Map<Integer, Long> offsets;
  private List<TopicPartition> partitions = List.of();
  private boolean startsOver;
  private @Nullable Message truncation;
  private @Nullable String skipped;

  /** The timestamp of the last record, which is negative if it has none. */
  private long newest = -1;

  TableIntake(
      SourceSettings source,
      Mirror mirror,
      Attempt attempt,
      Loader loader,
      Cluster cluster,
      Map<String, String> notes) {
    this.source = source;
    this.id = mirror.id();
    this.table = new TopicTable(mirror.table(), source);
    this.attempt = attempt;
    this.loader = loader;
    this.cluster = cluster;
    this.note = table.localId() + "/offsets";
    String noted = notes.get(note);
    Bookmark found = noted == null ? null : Json.read(noted, Bookmark.class);
    // A table that is renamed keeps the topic that it has from its first name.
    boolean stays = found != null && (found.topic().equals(table.topic()) || !table.namesTopic());
    committed = stays ? requireNonNull(found) : Bookmark.before(table.topic());
    bookmark = committed;
    offsets = new HashMap<>(bookmark.offsets());
    table.decoder().recall(notes);
  }

  long id() {
    return id;
  }

  String topic() {
    return bookmark.topic();
  }

  /** Those that it reads: none while its topic is missing, or it has stopped at a gap. */
  List<TopicPartition> partitions() {
    return bookmark.gap() == null ? partitions : List.of();
  }

  long offset(TopicPartition partition) {
    return offsets.getOrDefault(partition.partition(), 0L);
  }

  boolean hasReached(Map<TopicPartition, Long> ends) {
    return partitions().stream().allMatch(it -> offset(it) >= ends.getOrDefault(it, 0L));
  }

  /** Finds its place in the topic as that is now, or the gap between the two. */
  void open(Cluster.@Nullable Topic topic) throws ExecutionException, InterruptedException {
    partitions = topic == null ? List.of() : topic.partitions();
    if (topic != null) {
      Extent extent =
          new Extent(
              topic,
              cluster.firstOffsets(partitions),
              cluster.endOffsets(partitions, IsolationLevel.READ_UNCOMMITTED));
      String gap = bookmark.gap() == null ? extent.gapAfter(bookmark) : bookmark.gap();
      if (gap != null && table.onGap() == TopicTable.OnGap.STOP) {
        stop(gap);
        return;
      }
      bookmark = extent.nearest(bookmark);
      offsets = new HashMap<>(bookmark.offsets());
      if (gap != null) {
        skip(gap);
      }
    }
    if (!startsOver) {
      commit();
    }
  }

  /** Goes no further, also after a restart, until a person has decided. */
  void stop(String gap) throws InterruptedException {
    bookmark = bookmark.stopped(gap);
    commit();
  }

  /** Forgets its place. The next commit replaces the table's rows. */
  void startOver() {
    bookmark = Bookmark.before(topic());
    offsets = new HashMap<>();
    startsOver = true;
  }

  /**
   * Commits those of the records that it has not had.
   *
   * @param reached where the consumer stands, which is past any markers of transactions
   * @return false if it has moved elsewhere, and the consumer must follow
   */
  boolean take(Iterable<ConsumerRecord<byte[], byte[]>> records, Map<TopicPartition, Long> reached)
      throws ExecutionException, InterruptedException {
    if (partitions().isEmpty()) {
      return true;
    }
    boolean isFirst = true;
    boolean oneByOne = false;
    for (ConsumerRecord<byte[], byte[]> record : records) {
      if (record.offset() < offsets.getOrDefault(record.partition(), 0L)) {
        continue;
      }
      if (isFirst) {
        table.decoder().see(settled());
        oneByOne = !startsOver && loader.takesOneByOne(table.localId());
        isFirst = false;
      }
      table.decoder().decode(record, this);
      offsets.put(record.partition(), record.offset() + 1);
      newest = record.timestamp();
      if (truncation != null && truncateAt(record)) {
        commit();
        return false;
      }
      if (oneByOne) {
        commit();
        isFirst = true;
      }
    }
    partitions.forEach(
        it -> offsets.merge(it.partition(), reached.getOrDefault(it, 0L), Math::max));
    commit();
    return true;
  }

  void retry() throws InterruptedException {
    table.decoder().see(settled());
    try (Load load = loader.retry(table.localId(), origin -> table.decoder().reader())) {
      commit(load.transaction(), Instant.now());
    }
  }

  /** Why SYNC must fail, if it must. */
  Optional<SeraiException> stoppage() {
    return Optional.ofNullable(bookmark.gap())
        .map(gap -> "has stopped reading table \"%s\": %s".formatted(table.name(), gap))
        .map(what -> source.error(SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, what).hint(AT_A_GAP));
  }

  /** What a person should know of a table that has not stopped. */
  Optional<SeraiException> warning() {
    return partitions.isEmpty()
        ? Optional.of(missingTopic())
        : Optional.ofNullable(skipped).map(what -> source.error(SqlState.WARNING, what));
  }

  SeraiException missingTopic() {
    return source.error(
        SqlState.UNDEFINED_OBJECT, "waits for the topic " + topic() + ", which does not exist");
  }

  @Override
  public void add(Message message) {
    // What is read again is one change, from the stored rows to those of the topic.
    pending.add(startsOver ? message.continuing() : message);
  }

  @Override
  public void truncate(Message message) {
    truncation = message;
  }

  @Override
  public void reshape(BiConsumer<SourceTable, SourceTransaction> change)
      throws InterruptedException {
    if (!pending.isEmpty()) {
      commit();
    }
    SourceTable before = settled();
    try (SourceTransaction transaction = attempt.begin()) {
      change.accept(before, transaction);
      commit(transaction, Instant.now());
    }
    table.decoder().see(settled());
  }

  /**
   * Partitions are in no order among themselves. So the others are read again from the time of the
   * truncation, be that behind or ahead of where they stand.
   *
   * @return whether they have moved
   */
  private boolean truncateAt(ConsumerRecord<byte[], byte[]> record)
      throws ExecutionException, InterruptedException {
    Message message = requireNonNull(truncation);
    truncation = null;
    if (partitions.size() == 1) {
      add(message);
      return false;
    }
    if (record.timestamp() <= bookmark.truncatedAt()) {
      return false;
    }
    add(message);
    bookmark = bookmark.truncated(record.timestamp());
    List<TopicPartition> others =
        partitions.stream().filter(it -> it.partition() != record.partition()).toList();
    cluster
        .offsetsAt(others, record.timestamp())
        .forEach((partition, offset) -> offsets.put(partition.partition(), offset));
    return true;
  }

  private void skip(String gap) {
    skipped = "has skipped a gap in table \"%s\": %s".formatted(table.name(), gap);
    LOG.warn("{} {}", source, skipped);
    try (SourceTransaction transaction = attempt.begin()) {
      transaction.audit(table.localId(), new LoadAudit(topic(), Instant.now(), 0, 0, gap));
      transaction.note(note, Json.write(bookmark));
      commit(transaction, Instant.now());
    }
    committed = bookmark;
  }

  private void commit() throws InterruptedException {
    bookmark = bookmark.at(offsets);
    if (pending.isEmpty() && !startsOver && bookmark.equals(committed)) {
      return;
    }
    try (SourceTransaction transaction = attempt.begin()) {
      String origin = origin();
      if (startsOver) {
        attempt.settle();
        attempt.rejections(id, stored -> transaction.withdraw(stored.id()));
        pending.add(0, new Message(origin, new byte[0], new Replay(Records::truncate), false));
      }
      if (!pending.isEmpty()) {
        loader.messages(transaction, table.localId(), origin, pending);
      }
      transaction.note(note, Json.write(bookmark));
      long now = System.currentTimeMillis();
      commit(transaction, Instant.ofEpochMilli(newest < 0 ? now : Math.min(newest, now)));
    }
    committed = bookmark;
    pending.clear();
    startsOver = false;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The attempt keeps it, and fails with it.
  private void commit(SourceTransaction transaction, Instant at) {
    transaction.commit(origin(), at);
  }

  /** The topic, and for each partition that has moved the first and the last offset. */
  private String origin() {
    List<String> ranges = new ArrayList<>();
    bookmark
        .offsets()
        .forEach(
            (partition, end) -> {
              long start = startsOver ? 0 : committed.offset(partition);
              if (end > start) {
                ranges.add(topic() + '-' + partition + '@' + start + ".." + (end - 1));
              }
            });
    return ranges.isEmpty() ? topic() : String.join(", ", ranges);
  }

  private SourceTable settled() throws InterruptedException {
    attempt.settle();
    return attempt.tables().stream().filter(it -> it.id() == id).findAny().orElseThrow().table();
  }
}
