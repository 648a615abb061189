package io.serai.server.cli;

import io.serai.server.shell.SqlClient;
import io.serai.server.status.Status;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** {@code serai status}. */
@Command(
    name = "status",
    description = "Shows a server's sources, views, sinks, lag, open changes and members.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class StatusCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @Mixin private ClientOptions options;

  @Override
  public Integer call() {
    try (SqlClient client = options.connect(spec.commandLine())) {
      for (Status part : Status.values()) {
        spec.commandLine().getOut().println(part.title() + ":");
        if (!client.run(part.statement())) {
          return Main.FAILED;
        }
      }
      return ExitCode.OK;
    }
  }
}
