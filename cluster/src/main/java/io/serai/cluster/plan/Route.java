package io.serai.cluster.plan;

import java.util.List;

/**
 * Which members get the rows of a {@link Channel}.
 *
 * @param key for {@link Kind#BY_KEY}, the positions of the columns that are hashed
 * @param isCanonical whether values that SQL calls equal must meet, such as 1.0 and 1.00
 * @param member for {@link Kind#ONE}
 * @param combines whether an aggregate reads the rows, and they are added up before they are sent
 */
public record Route(
    Kind kind, List<Integer> key, boolean isCanonical, int member, boolean combines) {
  /** Rows stay on the member that has them. */
  static final Route STAY = new Route(Kind.STAY, List.of(), false, 0, false);

  static final Route EVERY = new Route(Kind.EVERY, List.of(), false, 0, false);

  /** The ways to choose. */
  public enum Kind {
    BY_KEY,
    EVERY,
    ONE,
    STAY
  }

  static Route byKey(List<Integer> key, boolean isCanonical) {
    return new Route(Kind.BY_KEY, key, isCanonical, 0, false);
  }

  static Route to(int member) {
    return new Route(Kind.ONE, List.of(), false, member, false);
  }

  Route combining() {
    return new Route(kind, key, isCanonical, member, true);
  }
}
