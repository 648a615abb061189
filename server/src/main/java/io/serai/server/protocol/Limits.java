package io.serai.server.protocol;

import java.time.Duration;

/**
 * What clients may ask of the SQL port.
 *
 * @param sessions how many may be logged in at once
 * @param loginTime how long one may take from connecting to being logged in
 */
public record Limits(int sessions, Duration loginTime) {
  static final int LOGIN_MESSAGE_BYTES = 10_000;
  static final int MESSAGE_BYTES = 128 << 20;

  /** Leaves room for cancel requests, and for telling a client that all sessions are taken. */
  public int sockets() {
    return 2 * sessions + 16;
  }
}
