package io.serai.modeling.startable.advice;

import io.serai.modeling.startable.Star;
import java.util.List;

/**
 * A layout for a star's wide table. Either part may be empty.
 *
 * @param remarks what a person should know that no chosen column says
 */
public record Advice(List<Choice> partition, List<Choice> buckets, List<String> remarks) {
  /** A column of the key, and why it is there. */
  public static final class Choice {
    private final Candidate candidate;
    private final String reason;

    Choice(Candidate candidate, String reason) {
      this.candidate = candidate;
      this.reason = reason;
    }

    public Star.Column column() {
      return candidate.column();
    }

    Candidate candidate() {
      return candidate;
    }

    String reason() {
      return reason;
    }
  }
}
