package io.serai.server.cli;

import io.serai.server.login.AdminPassword;
import io.serai.server.protocol.Limits;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** {@code serai start}. */
@Command(
    name = "start",
    description = "Runs the server in the foreground, until Ctrl-C or SIGTERM.",
    footer = {
      "",
      "The password of admin comes from " + AdminPassword.VARIABLE + ". Without that, the",
      "first start generates one and keeps it in DIR/admin-password."
    })
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class StartCommand implements Runnable {
  private static final int MOST_CONNECTIONS = 10_000;

  @Spec private CommandSpec spec;

  @Option(
      names = "--data",
      required = true,
      paramLabel = "DIR",
      description = "The warehouse's folder, which is made if it is missing.")
  private Path folder;

  @Option(
      names = "--sql-port",
      paramLabel = "PORT",
      defaultValue = PortNumber.SQL,
      converter = PortNumber.class,
      description = "The port for PostgreSQL clients; 0 takes a free one.")
  private int sqlPort;

  @Option(
      names = "--http-port",
      paramLabel = "PORT",
      defaultValue = PortNumber.HTTP,
      converter = PortNumber.class,
      description = "The port for the console, /api, /metrics and /health; 0 takes a free one.")
  private int httpPort;

  @Option(
      names = "--http-host",
      paramLabel = "NAME",
      description = "A host name by which the HTTP port is reached, as through a proxy.")
  private List<String> httpHosts = new ArrayList<>();

  @Option(
      names = "--listen",
      paramLabel = "ADDRESS",
      defaultValue = "127.0.0.1",
      description = "The address of all ports.")
  private InetAddress listen;

  @Option(
      names = "--max-connections",
      paramLabel = "N",
      defaultValue = "200",
      description = "How many SQL clients may be logged in at once.")
  private int maxConnections;

  @Option(
      names = "--login-timeout",
      paramLabel = "SECONDS",
      defaultValue = "30",
      description = "How long a SQL client may take to log in.")
  private int loginSeconds;

  @Option(
      names = "--memory",
      paramLabel = "SIZE",
      converter = MemorySize.class,
      description = "The memory to use, such as 1GB or 512MB. What does not fit goes to disk.")
  private @Nullable Long memoryBytes;

  @Mixin private ClusterOptions cluster;

  @Override
  public void run() {
    requireHeapWithinMemory();
    Listening listening = new Listening(at(sqlPort), at(httpPort), httpHosts, limits());
    Server server = new Server(folder, listening, spec.commandLine().getOut());
    if (cluster.isGiven(listen, spec.commandLine())) {
      server.runAsMember(at(cluster.port()), cluster.members());
    } else {
      server.runAlone();
    }
    spec.commandLine().getOut().println("Serai has stopped");
  }

  private void requireHeapWithinMemory() {
    if (memoryBytes != null && Runtime.getRuntime().maxMemory() > memoryBytes) {
      throw new ParameterException(
          spec.commandLine(),
          "--memory is less than this JVM's heap: start it through bin/serai, or give it -Xmx");
    }
  }

  private Limits limits() {
    if (maxConnections < 1 || maxConnections > MOST_CONNECTIONS) {
      throw new ParameterException(
          spec.commandLine(), "--max-connections must be from 1 to " + MOST_CONNECTIONS);
    }
    if (loginSeconds < 1) {
      throw new ParameterException(spec.commandLine(), "--login-timeout must be at least 1");
    }
    return new Limits(maxConnections, Duration.ofSeconds(loginSeconds));
  }

  private InetSocketAddress at(int port) {
    return new InetSocketAddress(listen, port);
  }
}
