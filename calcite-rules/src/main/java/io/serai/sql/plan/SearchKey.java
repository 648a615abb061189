package io.serai.sql.plan;

import java.util.List;

/**
 * How an index finds its rows. A probe gives one value for each part.
 *
 * @param parts the equalities, then at most two bounds, of which the first gives the order
 */
public record SearchKey(List<Part> parts) {
  /** A column of the indexed rows, and what must hold between it and the probe's value. */
  public record Part(int position, Test test) {}

  /** Only {@link #NOT_DISTINCT} is ever true of a NULL. */
  public enum Test {
    EQUAL,
    NOT_DISTINCT,
    LESS,
    LESS_OR_EQUAL,
    GREATER,
    GREATER_OR_EQUAL;

    public boolean isBound() {
      return this != EQUAL && this != NOT_DISTINCT;
    }

    public boolean isUpperBound() {
      return this == LESS || this == LESS_OR_EQUAL;
    }
  }

  public List<Part> equalities() {
    return parts.stream().filter(part -> !part.test().isBound()).toList();
  }

  public List<Part> bounds() {
    return parts.stream().filter(part -> part.test().isBound()).toList();
  }

  public List<Integer> positions() {
    return parts.stream().map(Part::position).toList();
  }
}
