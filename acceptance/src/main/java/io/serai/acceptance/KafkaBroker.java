package io.serai.acceptance;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A real Kafka, broker and controller in one JVM of its own, on free loopback ports. Its folder is
 * temporary, and goes when it is closed or this JVM exits. It makes topics on demand, as Kafka does
 * by default, so that a test can see whether a client asks for that.
 */
public final class KafkaBroker extends JavaServer {
  /** The login of {@link #saslAddress}, by SASL/PLAIN. */
  public static final String USER = "serai";

  public static final String PASSWORD = "camel-bells";

  private static final String SETTINGS =
      """
      process.roles=broker,controller
      node.id=1
      log.dirs=%1$s
      listeners=PLAINTEXT://%2$s,SASL_PLAINTEXT://%3$s,CONTROLLER://%4$s
      controller.listener.names=CONTROLLER
      controller.quorum.voters=1@%4$s
      listener.security.protocol.map=\
      PLAINTEXT:PLAINTEXT,SASL_PLAINTEXT:SASL_PLAINTEXT,CONTROLLER:PLAINTEXT
      sasl.enabled.mechanisms=PLAIN
      listener.name.sasl_plaintext.plain.sasl.jaas.config=\
      org.apache.kafka.common.security.plain.PlainLoginModule required user_%5$s="%6$s";
      offsets.topic.replication.factor=1
      offsets.topic.num.partitions=1
      transaction.state.log.replication.factor=1
      transaction.state.log.min.isr=1
      transaction.state.log.num.partitions=1
      group.initial.rebalance.delay.ms=0
      broker.heartbeat.interval.ms=500
      broker.session.timeout.ms=5000
      log.cleaner.dedupe.buffer.size=2097152
      log.index.size.max.bytes=65536
      num.network.threads=1
      num.io.threads=2
      """;

  private static @Nullable KafkaBroker shared;

  private final String address;
  private final String saslAddress;

  private KafkaBroker() throws IOException {
    super("Kafka", KafkaBrokerMain.READY);
    try (ServerSocket plain = freePort();
        ServerSocket sasl = freePort();
        ServerSocket controller = freePort()) {
      address = address(plain);
      saslAddress = address(sasl);
      Files.writeString(
          settingsFile(),
          SETTINGS.formatted(
              file("data"), address, saslAddress, address(controller), USER, PASSWORD));
    }
  }

  /** The one broker that a JVM's tests share. One that kills it must start it again. */
  public static synchronized KafkaBroker shared() {
    if (shared == null) {
      try {
        KafkaBroker broker = new KafkaBroker();
        Runtime.getRuntime().addShutdownHook(new Thread(broker::close));
        broker.start();
        shared = broker;
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return shared;
  }

  /** Where it needs no login, as {@code host:port}. */
  public String address() {
    return address;
  }

  public String saslAddress() {
    return saslAddress;
  }

  @Override
  List<String> arguments() {
    return List.of(
        "-XX:TieredStopAtLevel=1",
        "-Xmx512m",
        "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
        KafkaBrokerMain.class.getName(),
        settingsFile().toString());
  }

  @Override
  String classPath() {
    return System.getProperty("java.class.path");
  }

  private Path settingsFile() {
    return file("server.properties");
  }

  private static String address(ServerSocket socket) {
    return HOST + ":" + socket.getLocalPort();
  }
}
