package io.serai.acceptance.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;

/** How a command that prints little ended. */
record Outcome(int exitCode, String out, String err) {
  static Outcome of(ProcessBuilder command) throws IOException {
    return of(command, "");
  }

  static Outcome of(ProcessBuilder command, String input) throws IOException {
    Process process = command.start();
    try (OutputStream in = process.getOutputStream()) {
      in.write(input.getBytes(UTF_8));
    }
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
    return new Outcome(process.onExit().join().exitValue(), out, err);
  }
}
