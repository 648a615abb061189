package io.serai.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.config.DefaultDriverOption;
import com.datastax.oss.driver.api.core.config.DriverConfigLoader;
import com.google.common.io.Resources;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A real Cassandra of one node in a JVM of its own, on free loopback ports. It wants a login, and
 * takes connections with TLS and without. Its folder goes when it is closed or this JVM exits.
 */
public final class CassandraServer extends JavaServer {
  public static final String USER = "cassandra";
  public static final String PASSWORD = "cassandra";
  public static final String STORE_PASSWORD = "camel-bells";

  private static final String SETTINGS =
      """
      partitioner: org.apache.cassandra.dht.Murmur3Partitioner
      endpoint_snitch: SimpleSnitch
      num_tokens: 1
      listen_address: %1$s
      rpc_address: %1$s
      storage_port: %2$s
      native_transport_port: %3$s
      seed_provider:
        - class_name: org.apache.cassandra.locator.SimpleSeedProvider
          parameters: [{seeds: "%1$s:%2$s"}]
      commitlog_sync: batch
      auto_snapshot: false
      authenticator: PasswordAuthenticator
      write_request_timeout: 20s
      client_encryption_options:
        {enabled: true, optional: true, keystore: "%4$s", keystore_password: %5$s}
      """;
  private static final String LOGGING =
      """
      <configuration>
        <appender name="out" class="ch.qos.logback.core.ConsoleAppender">
          <encoder><pattern>%level %msg%n</pattern></encoder>
        </appender>
        <root level="warn"><appender-ref ref="out"/></root>
      </configuration>
      """;
  private static final String OPENED =
      """
      java.base/java.io java.base/java.lang java.base/java.lang.reflect java.base/java.nio
      java.base/java.util java.base/java.util.concurrent java.base/java.util.concurrent.atomic
      java.base/jdk.internal.misc java.base/jdk.internal.ref java.base/sun.nio.ch
      java.management/com.sun.jmx.remote.security java.rmi/sun.rmi.registry
      java.rmi/sun.rmi.server jdk.management/com.sun.management.internal""";

  private static @Nullable CassandraServer shared;

  private final int port;
  private final List<String> jvmOptions;

  private CassandraServer(List<String> jvmOptions, boolean forcesEachWrite) throws IOException {
    super("Cassandra", CassandraServerMain.READY);
    this.jvmOptions = jvmOptions;
    try (ServerSocket storage = freePort();
        ServerSocket clients = freePort()) {
      port = clients.getLocalPort();
      String settings =
          SETTINGS.formatted(HOST, storage.getLocalPort(), port, keyStore(), STORE_PASSWORD);
      Files.writeString(
          file("cassandra.yaml"),
          forcesEachWrite
              ? settings
              : settings.replace("batch", "periodic\ncommitlog_sync_period: 10s"));
    }
    Files.writeString(file("logback.xml"), LOGGING);
    makeCertificate();
  }

  /** The one that a JVM's tests share. One that kills it must start it again. */
  public static synchronized CassandraServer shared() {
    if (shared == null) {
      shared = started(List.of("-XX:TieredStopAtLevel=1", "-Xmx768m"), true);
    }
    return shared;
  }

  /** One with the full JIT, and Cassandra's default of forcing its log every 10 s. */
  public static CassandraServer forMeasuring() {
    return started(List.of("-Xms2g", "-Xmx2g"), false);
  }

  public int port() {
    return port;
  }

  /** Has its key and its certificate, so a client can use it as a trust store. */
  public Path keyStore() {
    return file("server.p12");
  }

  /** The options with which a sink reaches it, at a port that may be a proxy's. */
  public static String sinkOptions(int port) {
    return "hosts = '%s:%s', username = '%s', password = '%s'"
        .formatted(HOST, port, USER, PASSWORD);
  }

  public static CqlSession connect(int port) {
    return CqlSession.builder()
        .addContactPoint(new InetSocketAddress(InetAddress.getLoopbackAddress(), port))
        .withLocalDatacenter("datacenter1")
        .withAuthCredentials(USER, PASSWORD)
        .withConfigLoader(
            DriverConfigLoader.programmaticBuilder()
                .withDuration(DefaultDriverOption.REQUEST_TIMEOUT, Duration.ofMinutes(1))
                .withDuration(DefaultDriverOption.RECONNECTION_MAX_DELAY, Duration.ofSeconds(1))
                .withBoolean(DefaultDriverOption.METADATA_SCHEMA_ENABLED, false)
                .withBoolean(DefaultDriverOption.TIMESTAMP_GENERATOR_FORCE_JAVA_CLOCK, true)
                .withInt(DefaultDriverOption.NETTY_IO_SHUTDOWN_QUIET_PERIOD, 0)
                .withInt(DefaultDriverOption.NETTY_ADMIN_SHUTDOWN_QUIET_PERIOD, 0)
                .build())
        .build();
  }

  @Override
  List<String> arguments() {
    List<String> arguments = new ArrayList<>(jvmOptions);
    for (String opened : OPENED.split("\\s", -1)) {
      arguments.add("--add-opens=" + opened + "=ALL-UNNAMED");
    }
    arguments.addAll(
        List.of(
            "-Dcassandra-foreground=true",
            "-Dcassandra.config=" + file("cassandra.yaml").toUri(),
            "-Dcassandra.storagedir=" + file("data"),
            "-Dcassandra.skip_wait_for_gossip_to_settle=0",
            "-Dcassandra.superuser_setup_delay_ms=0",
            "-Dcassandra.auth_bcrypt_gensalt_log2_rounds=4",
            "-Dlogback.configurationFile=" + file("logback.xml"),
            CassandraServerMain.class.getName()));
    return arguments;
  }

  @Override
  String classPath() throws IOException {
    URL list = CassandraServer.class.getResource("/cassandra.classpath");
    if (list == null) {
      throw new IllegalStateException(
          "Cassandra's jars are not listed. Run: mvn -pl acceptance -am compile");
    }
    URL own = CassandraServer.class.getProtectionDomain().getCodeSource().getLocation();
    try {
      return Resources.toString(list, UTF_8) + File.pathSeparator + Path.of(own.toURI());
    } catch (URISyntaxException e) {
      throw new IOException(e);
    }
  }

  private static CassandraServer started(List<String> jvmOptions, boolean forcesEachWrite) {
    try {
      CassandraServer server = new CassandraServer(jvmOptions, forcesEachWrite);
      Runtime.getRuntime().addShutdownHook(new Thread(server::close));
      server.start();
      return server;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void makeCertificate() throws IOException {
    List<String> command = new ArrayList<>(List.of(program("keytool"), "-genkeypair"));
    command.addAll(List.of("-keyalg", "RSA", "-dname", "CN=test", "-ext", "san=ip:" + HOST));
    command.addAll(List.of("-keystore", keyStore().toString(), "-storepass", STORE_PASSWORD));
    Process keytool = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(keytool.getInputStream().readAllBytes(), UTF_8);
    if (keytool.onExit().join().exitValue() != 0) {
      throw new IOException("keytool failed: " + output);
    }
  }
}
