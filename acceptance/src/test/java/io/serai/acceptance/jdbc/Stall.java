package io.serai.acceptance.jdbc;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.serai.acceptance.Relay;
import java.util.concurrent.CompletableFuture;

/** The first connection to carry a marker carries nothing more. */
final class Stall {
  private final CompletableFuture<Void> begun = new CompletableFuture<>();
  private final String marker;

  Stall(String marker) {
    this.marker = marker;
  }

  Relay.Valve valve() {
    return new Relay.Valve() {
      private boolean isShut;

      @Override
      public boolean passes(byte[] bytes, int length) {
        isShut |= new String(bytes, 0, length, ISO_8859_1).contains(marker) && begun.complete(null);
        return !isShut;
      }
    };
  }

  void await() {
    begun.join();
  }
}
