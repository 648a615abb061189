package io.serai.server.cli;

import java.util.concurrent.CompletableFuture;
import org.jline.utils.Signals;

/** Turns Ctrl-C and SIGTERM into a request, so that a command can end in its own order. */
final class StopSignal {
  private StopSignal() {}

  /** Completes with the signal's name. A second signal ends the process at once. */
  static CompletableFuture<String> watch() {
    CompletableFuture<String> stop = new CompletableFuture<>();
    for (String name : new String[] {"INT", "TERM"}) {
      Signals.register(
          name,
          () -> {
            if (!stop.complete("SIG" + name)) {
              Runtime.getRuntime().halt(Main.FAILED);
            }
          });
    }
    return stop;
  }
}
