package io.serai.routes.sink.cassandra;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.CqlSessionBuilder;
import com.datastax.oss.driver.api.core.config.DriverConfigLoader;
import com.datastax.oss.driver.api.core.config.OptionsMap;
import com.datastax.oss.driver.api.core.config.TypedDriverOption;
import com.datastax.oss.driver.api.core.loadbalancing.NodeDistance;
import com.google.common.base.Splitter;
import com.google.common.net.HostAndPort;
import com.google.common.net.InetAddresses;
import io.serai.core.error.SqlState;
import io.serai.core.sink.SinkSettings;
import io.serai.routes.option.Options;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.stream.Stream;

/** How to reach a Cassandra cluster. Only the given hosts are connected to. */
final class Cluster {
  static final List<String> OPTIONS =
      List.of(
          "hosts",
          "host",
          "contact_points",
          "port",
          "datacenter",
          "local_datacenter",
          "username",
          "password",
          "ssl",
          "ssl_truststore",
          "ssl_truststore_password",
          "consistency",
          "timeout");

  private static final int DEFAULT_PORT = 9042;

  private final SinkSettings settings;
  private final Options options;
  private final List<HostAndPort> hosts;
  private final Consistency consistency;
  private final Duration timeout;
  private final boolean usesTls;

  /** Those at which a read sees every earlier write, as the sink's claim needs. */
  private enum Consistency {
    LOCAL_QUORUM,
    QUORUM,
    EACH_QUORUM,
    ALL
  }

  private Cluster(Options options, SinkSettings settings) {
    this.settings = settings;
    this.options = options;
    this.hosts = hosts(options);
    this.consistency = options.choice("consistency", Consistency.LOCAL_QUORUM);
    this.timeout = options.duration("timeout", Duration.ofSeconds(30));
    this.usesTls = options.flag("ssl", options.text("ssl_truststore").isPresent());
  }

  static Cluster of(Options options, SinkSettings settings) {
    if (options.text("username").isPresent() != options.text("password").isPresent()) {
      throw Options.invalid(options.owner() + " takes username and password only together");
    }
    return new Cluster(options, settings);
  }

  /** The session keeps the metadata of one keyspace. */
  CompletionStage<CqlSession> connect(String keyspace) {
    Set<InetSocketAddress> addresses = addresses();
    CqlSessionBuilder builder =
        CqlSession.builder()
            .withConfigLoader(DriverConfigLoader.fromMap(configuration(keyspace)))
            .withClassLoader(CqlSession.class.getClassLoader())
            .withApplicationName("Serai")
            .addContactPoints(addresses)
            .withNodeDistanceEvaluator(
                (node, datacenter) ->
                    node.getEndPoint().resolve() instanceof InetSocketAddress address
                            && addresses.contains(address)
                        ? null
                        : NodeDistance.IGNORED);
    spelt(options, "datacenter", "local_datacenter").ifPresent(builder::withLocalDatacenter);
    options
        .text("username")
        .ifPresent(user -> builder.withAuthCredentials(user, options.required("password")));
    return builder.buildAsync();
  }

  @Override
  public String toString() {
    return "Cassandra at " + String.join(", ", hosts.stream().map(HostAndPort::toString).toList());
  }

  /** No file or system property has a say in it. */
  private OptionsMap configuration(String keyspace) {
    OptionsMap map = OptionsMap.driverDefaults();
    map.put(TypedDriverOption.LOAD_BALANCING_POLICY_CLASS, "DcInferringLoadBalancingPolicy");
    map.put(TypedDriverOption.REQUEST_CONSISTENCY, consistency.name());
    map.put(TypedDriverOption.REQUEST_TIMEOUT, timeout);
    map.put(TypedDriverOption.METADATA_SCHEMA_REQUEST_TIMEOUT, timeout);
    map.put(TypedDriverOption.REQUEST_DEFAULT_IDEMPOTENCE, true);
    map.put(TypedDriverOption.REQUEST_LOG_WARNINGS, false);
    map.put(TypedDriverOption.RECONNECTION_MAX_DELAY, Duration.ofSeconds(5));
    map.put(TypedDriverOption.TIMESTAMP_GENERATOR_CLASS, "ServerSideTimestampGenerator");
    map.put(TypedDriverOption.METADATA_SCHEMA_REFRESHED_KEYSPACES, List.of(keyspace));
    map.put(TypedDriverOption.METADATA_SCHEMA_WINDOW, Duration.ofMillis(5));
    map.put(TypedDriverOption.METRICS_FACTORY_CLASS, "NoopMetricsFactory");
    map.put(TypedDriverOption.MONITOR_REPORTING_ENABLED, false);
    map.put(TypedDriverOption.SESSION_LEAK_THRESHOLD, 0);
    map.put(TypedDriverOption.NETTY_DAEMON, true);
    map.put(TypedDriverOption.NETTY_IO_SIZE, 2);
    if (usesTls) {
      map.put(TypedDriverOption.SSL_ENGINE_FACTORY_CLASS, "DefaultSslEngineFactory");
      map.put(TypedDriverOption.SSL_HOSTNAME_VALIDATION, true);
      // A certificate must name a host as it was given, and the driver knows peers by address.
      map.put(
          TypedDriverOption.SSL_ALLOW_DNS_REVERSE_LOOKUP_SAN,
          !hosts.stream().map(HostAndPort::getHost).allMatch(InetAddresses::isInetAddress));
      options
          .text("ssl_truststore")
          .ifPresent(it -> map.put(TypedDriverOption.SSL_TRUSTSTORE_PATH, it));
      options
          .text("ssl_truststore_password")
          .ifPresent(it -> map.put(TypedDriverOption.SSL_TRUSTSTORE_PASSWORD, it));
    }
    return map;
  }

  private Set<InetSocketAddress> addresses() {
    Set<InetSocketAddress> addresses = new LinkedHashSet<>();
    UnknownHostException unknown = null;
    for (HostAndPort host : hosts) {
      try {
        Arrays.stream(InetAddress.getAllByName(host.getHost()))
            .forEach(it -> addresses.add(new InetSocketAddress(it, host.getPort())));
      } catch (UnknownHostException failure) {
        unknown = failure;
      }
    }
    if (unknown != null && addresses.isEmpty()) {
      throw settings
          .error(SqlState.UNABLE_TO_CONNECT, "cannot reach " + this + ": " + unknown.getMessage())
          .hint("Check the option hosts.");
    }
    return addresses;
  }

  /** The error does not quote the value, in case a login was written into it. */
  private static List<HostAndPort> hosts(Options options) {
    int port = options.number("port", 1, 65_535, DEFAULT_PORT);
    String list =
        spelt(options, "hosts", "host", "contact_points")
            .orElseGet(() -> options.required("hosts"));
    try {
      return Splitter.on(',').trimResults().splitToStream(list).map(it -> host(it, port)).toList();
    } catch (IllegalArgumentException malformed) {
      throw Options.invalid("invalid value for option hosts")
          .hint("Give names or addresses between commas, as in 'db1.example, 10.0.0.2:9042'.");
    }
  }

  private static HostAndPort host(String text, int port) {
    HostAndPort host = HostAndPort.fromString(text).withDefaultPort(port);
    if (!host.getHost().matches("[\\w.-]+|[\\p{XDigit}:.]+")) {
      throw new IllegalArgumentException();
    }
    return host;
  }

  /** The value of an option that has several names. */
  private static Optional<String> spelt(Options options, String... names) {
    List<String> given = Stream.of(names).filter(it -> options.text(it).isPresent()).toList();
    if (given.size() > 1) {
      throw Options.invalid("the options " + String.join(" and ", given) + " mean the same")
          .hint("Give only one of them.");
    }
    return given.stream().findFirst().flatMap(options::text);
  }
}
