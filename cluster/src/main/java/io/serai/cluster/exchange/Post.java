package io.serai.cluster.exchange;

/** Which stage of a lane, counted from 1, on which of its members, counted from 0. */
public record Post(int stage, int stages, int member, int members) {
  boolean isLast() {
    return stage == stages;
  }

  /** How many barriers end a step. The first stage hears from the leader alone. */
  int senders() {
    return stage == 1 ? 1 : members;
  }
}
