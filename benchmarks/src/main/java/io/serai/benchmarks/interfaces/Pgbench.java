package io.serai.benchmarks.interfaces;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A running pgbench. */
record Pgbench(Process process) implements AutoCloseable {
  private static final Pattern RATE = Pattern.compile("tps = ([\\d.]+)");

  static Pgbench start(Endpoint server, String script, String... options) throws IOException {
    ProcessBuilder command = server.programs().apply("pgbench").redirectErrorStream(true);
    command.command().addAll(List.of("--no-vacuum", "--file=-"));
    command.command().addAll(List.of(options));
    command.environment().put("PGTZ", "UTC");
    Process process = command.start();
    try (OutputStream in = process.getOutputStream()) {
      in.write(script.getBytes(UTF_8));
    }
    return new Pgbench(process);
  }

  /** Waits for the end, and gives the milliseconds that passed for each run of the script. */
  double millis() throws IOException {
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    Matcher rate = RATE.matcher(output);
    if (process.onExit().join().exitValue() != 0 || !rate.find()) {
      throw new IllegalStateException("pgbench failed:\n" + output);
    }
    return 1000 / Double.parseDouble(rate.group(1));
  }

  @Override
  public void close() {
    process.destroy();
  }
}
