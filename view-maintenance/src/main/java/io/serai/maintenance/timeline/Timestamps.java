package io.serai.maintenance.timeline;

import java.time.Instant;

/** A timestamp is the microsecond since 1970 of its commit, or else one more than the last. */
public final class Timestamps {
  private Timestamps() {}

  public static long now() {
    Instant now = Instant.now();
    return now.getEpochSecond() * 1_000_000 + now.getNano() / 1_000;
  }
}
