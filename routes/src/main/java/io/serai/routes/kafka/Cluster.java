package io.serai.routes.kafka;

import com.google.common.base.Throwables;
import com.google.common.collect.Maps;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.thread.Threads;
import io.serai.routes.option.Options;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.regex.Pattern;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.InvalidProducerEpochException;
import org.apache.kafka.common.errors.InvalidTxnStateException;
import org.apache.kafka.common.errors.ProducerFencedException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** A connection to the brokers: what they know of topics, and clients that read and write them. */
final class Cluster implements AutoCloseable {
  private static final Pattern TOPIC_NAME = Pattern.compile("(?!\\.{1,2}$)[a-zA-Z0-9._-]{1,249}");

  private final ClientOptions options;
  private final Admin admin;
  private final Answers answers;

  /**
   * A topic.
   *
   * @param id differs from that of any earlier topic of its name
   */
  record Topic(String name, String id, List<TopicPartition> partitions) {}

  Cluster(ClientOptions options) {
    this.options = options;
    this.admin = Admin.create(properties(Map.of()));
    this.answers = new Answers(admin);
  }

  static String topicName(String name) {
    if (!TOPIC_NAME.matcher(name).matches()) {
      throw Options.invalid("\"" + name + "\" cannot be the name of a topic")
          .hint("Give the option topic up to 249 ASCII letters, digits, dots, _ and -.");
    }
    return name;
  }

  Duration timeout() {
    return options.timeout();
  }

  void reach() throws ExecutionException, InterruptedException {
    answers.await(admin.describeCluster().clusterId());
  }

  /** Those of the topics that exist, by name. It creates none. */
  Map<String, Topic> topics(Collection<String> names)
      throws ExecutionException, InterruptedException {
    Map<String, Topic> topics = new HashMap<>();
    for (KafkaFuture<TopicDescription> answer :
        admin.describeTopics(names).topicNameValues().values()) {
      try {
        TopicDescription topic = answers.await(answer);
        List<TopicPartition> partitions =
            topic.partitions().stream()
                .map(it -> new TopicPartition(topic.name(), it.partition()))
                .toList();
        topics.put(topic.name(), new Topic(topic.name(), topic.topicId().toString(), partitions));
      } catch (ExecutionException failure) {
        if (!(failure.getCause() instanceof UnknownTopicOrPartitionException)) {
          throw failure;
        }
      }
    }
    return topics;
  }

  /** Creates a topic unless it exists. */
  Topic ensure(NewTopic wanted) throws ExecutionException, InterruptedException {
    long deadline = System.nanoTime() + options.timeout().toNanos();
    boolean asked = false;
    while (deadline - System.nanoTime() > 0) {
      Topic topic = topics(List.of(wanted.name())).get(wanted.name());
      if (topic != null) {
        return topic;
      }
      if (asked) {
        Thread.sleep(20);
      } else {
        create(wanted);
        asked = true;
      }
    }
    throw new UnknownTopicOrPartitionException("the topic " + wanted.name() + " did not appear");
  }

  /** Aborts any open transaction of this producer. */
  void fence(String transactionalId) throws ExecutionException, InterruptedException {
    admin.fenceProducers(List.of(transactionalId)).all().get();
  }

  void delete(String topic) throws ExecutionException, InterruptedException {
    admin.deleteTopics(topics(List.of(topic)).keySet()).all().get();
  }

  Map<TopicPartition, Long> firstOffsets(Collection<TopicPartition> partitions)
      throws ExecutionException, InterruptedException {
    return offsets(partitions, OffsetSpec.earliest(), IsolationLevel.READ_UNCOMMITTED);
  }

  /** With {@code READ_COMMITTED}, a partition ends where its oldest open transaction begins. */
  Map<TopicPartition, Long> endOffsets(Collection<TopicPartition> partitions, IsolationLevel level)
      throws ExecutionException, InterruptedException {
    return offsets(partitions, OffsetSpec.latest(), level);
  }

  /** Where each partition's messages from this time on begin, which may be at its end. */
  Map<TopicPartition, Long> offsetsAt(Collection<TopicPartition> partitions, long timestamp)
      throws ExecutionException, InterruptedException {
    IsolationLevel level = IsolationLevel.READ_COMMITTED;
    Map<TopicPartition, Long> found = new HashMap<>(endOffsets(partitions, level));
    found.putAll(
        Maps.filterValues(
            offsets(partitions, OffsetSpec.forTimestamp(timestamp), level), offset -> offset >= 0));
    return found;
  }

  /** One that belongs to no group, sees only what is committed, and never moves by itself. */
  Consumer<byte[], byte[]> consumer() {
    Map<String, Object> properties =
        properties(
            Map.of(
                ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 20_000,
                ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 100,
                ConsumerConfig.FETCH_MAX_BYTES_CONFIG, 16 << 20));
    properties.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, IsolationLevel.READ_COMMITTED.toString());
    properties.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "none");
    properties.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
    return new KafkaConsumer<>(
        properties, new ByteArrayDeserializer(), new ByteArrayDeserializer());
  }

  Producer<byte[], byte[]> producer(String transactionalId) {
    Map<String, Object> properties =
        properties(
            Map.of(
                ProducerConfig.TRANSACTION_TIMEOUT_CONFIG,
                (int) Duration.ofMinutes(10).toMillis(),
                ProducerConfig.BATCH_SIZE_CONFIG,
                256 << 10,
                ProducerConfig.RETRY_BACKOFF_MS_CONFIG,
                20));
    properties.put(ProducerConfig.TRANSACTIONAL_ID_CONFIG, transactionalId);
    properties.put(ProducerConfig.MAX_BLOCK_MS_CONFIG, options.timeout().toMillis());
    return new KafkaProducer<>(properties, new ByteArraySerializer(), new ByteArraySerializer());
  }

  @Override
  public void close() {
    Threads.uninterrupted(() -> admin.close(Duration.ZERO));
  }

  static void close(Consumer<?, ?> consumer) {
    Threads.uninterrupted(() -> consumer.close(CloseOptions.timeout(Duration.ZERO)));
  }

  /** What a client's failure means to {@code subject}, which is a source or a sink by name. */
  static SeraiException explain(String subject, ClientOptions options, Throwable failure) {
    List<Throwable> causes = Throwables.getCausalChain(failure);
    if (causes.stream().noneMatch(KafkaException.class::isInstance)) {
      return SeraiException.from(failure);
    }
    for (Throwable cause : causes) {
      String why = ": " + cause.getMessage();
      if (cause instanceof AuthenticationException) {
        return SqlState.INVALID_PASSWORD
            .error(subject + " cannot log in to Kafka at " + options + why)
            .hint("Check its username, its password and its SASL and TLS options.");
      } else if (cause instanceof AuthorizationException) {
        return SqlState.INSUFFICIENT_PRIVILEGE.error(subject + " lacks a right in Kafka" + why);
      } else if (cause instanceof RecordTooLargeException) {
        return SqlState.PROGRAM_LIMIT_EXCEEDED
            .error(subject + " has a row that is too large for Kafka" + why)
            .hint("Raise the option max_request_size, and the topic's max.message.bytes.");
      } else if (cause instanceof RetriableException
          || cause instanceof InvalidProducerEpochException
          || cause instanceof ProducerFencedException
          || cause instanceof InvalidTxnStateException
          || why.contains("No resolvable bootstrap urls")) {
        return SqlState.UNABLE_TO_CONNECT
            .error(subject + " cannot reach Kafka at " + options)
            .detail(String.valueOf(cause.getMessage()))
            .hint("Check that the brokers run, and the options brokers and security_protocol.");
      }
    }
    Throwable root = Throwables.getRootCause(failure);
    // That parser quotes the words that it stumbles on, and one of them is the password.
    boolean inLogin = Throwables.getStackTraceAsString(root).contains("security.JaasConfig.");
    return Options.invalid(
        subject
            + " cannot use Kafka: "
            + (inLogin ? "the option sasl.jaas.config is malformed" : root.getMessage()));
  }

  private void create(NewTopic topic) throws ExecutionException, InterruptedException {
    try {
      admin.createTopics(List.of(topic)).all().get();
    } catch (ExecutionException failure) {
      if (!(failure.getCause() instanceof TopicExistsException)) {
        throw failure;
      }
    }
  }

  private Map<TopicPartition, Long> offsets(
      Collection<TopicPartition> partitions, OffsetSpec which, IsolationLevel level)
      throws ExecutionException, InterruptedException {
    if (partitions.isEmpty()) {
      return Map.of();
    }
    ListOffsetsOptions how = new ListOffsetsOptions(level);
    return Maps.transformValues(
        answers.await(admin.listOffsets(Maps.toMap(partitions, any -> which), how).all()),
        answer -> answer.offset());
  }

  private Map<String, Object> properties(Map<String, Object> defaults) {
    Map<String, Object> properties = new HashMap<>(defaults);
    int timeout = (int) Math.min(options.timeout().toMillis(), Integer.MAX_VALUE / 2);
    properties.put(CommonClientConfigs.REQUEST_TIMEOUT_MS_CONFIG, Math.min(timeout, 30_000));
    properties.put(CommonClientConfigs.DEFAULT_API_TIMEOUT_MS_CONFIG, timeout);
    properties.putAll(options.properties());
    return properties;
  }
}
