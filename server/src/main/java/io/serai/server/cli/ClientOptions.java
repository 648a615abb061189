package io.serai.server.cli;

import com.google.common.net.HostAndPort;
import io.serai.core.error.SqlState;
import io.serai.server.login.AdminPassword;
import io.serai.server.shell.SqlClient;
import io.serai.warehouse.Warehouse;
import java.io.Console;
import java.nio.file.Path;
import java.util.Optional;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** How a command finds a running server, and logs in. */
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class ClientOptions {
  @Option(
      names = "--host",
      paramLabel = "HOST",
      defaultValue = "127.0.0.1",
      description = "The server's address.")
  private String host;

  @Option(
      names = {"-p", "--sql-port"},
      paramLabel = "PORT",
      defaultValue = PortNumber.SQL,
      converter = PortNumber.class,
      description = "The server's SQL port.")
  private int port;

  @Option(
      names = "--data",
      paramLabel = "DIR",
      description =
          "The server's folder, for its generated password. Not needed if "
              + AdminPassword.VARIABLE
              + " is set.")
  private @Nullable Path folder;

  SqlClient connect(CommandLine command) {
    HostAndPort server;
    try {
      server = HostAndPort.fromParts(host, port);
    } catch (IllegalArgumentException e) {
      throw new ParameterException(command, "--host takes a name or an address, without a port");
    }
    String password =
        AdminPassword.fromEnvironment()
            .or(() -> Optional.ofNullable(folder).map(AdminPassword::read))
            .orElseGet(ClientOptions::ask);
    // The driver gives its session the JVM's zone, and a view keeps the zone that it was made in.
    TimeZone.setDefault(TimeZone.getTimeZone("UTC"));
    return SqlClient.connect(server, password, command.getOut(), command.getErr());
  }

  /** The terminal, if both input and output are one. */
  @SuppressWarnings("SystemConsoleNull") // bin/serai keeps newer JVMs to this meaning of null.
  static Optional<Console> terminal() {
    return Optional.ofNullable(System.console());
  }

  private static String ask() {
    return terminal()
        .map(console -> console.readPassword("Password of %s: ", Warehouse.ADMIN))
        .map(String::new)
        .orElseThrow(
            () ->
                SqlState.UNABLE_TO_CONNECT
                    .error("the password of " + Warehouse.ADMIN + " is needed")
                    .hint(AdminPassword.HOW_TO_GIVE));
  }
}
