package io.serai.sql.plan;

import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;

/** The rows around the current one that a window function sees. */
public record Frame(Edge start, Edge end, Exclusion exclusion) {
  public static final Edge UNBOUNDED = new Unbounded();
  public static final Edge PEERS = new Groups(0);
  public static final Frame PARTITION = new Frame(UNBOUNDED, UNBOUNDED, Exclusion.NO_OTHERS);

  /** One end of a frame, which the frame includes. */
  public sealed interface Edge {}

  /** That end of the partition. */
  public record Unbounded() implements Edge {}

  /** So many rows after the current one or, if negative, before it. */
  public record Rows(long offset) implements Edge {}

  /** So many groups of peers after the current row's or, if negative, before it. */
  public record Groups(long offset) implements Edge {}

  /**
   * The rows whose key reaches the current row's limit; its peers if that is NULL.
   *
   * @param key a column that orders as the window's one sort key does
   * @param limit a column of the same kind, with the key plus or minus the offset
   * @param slack by how many microseconds a later row's limit may fall short of an earlier one's,
   *     as March 31 at 01:00 less a month falls short of March 30 at 23:00 less a month
   */
  public record Range(int key, int limit, long slack) implements Edge {}

  /** What EXCLUDE leaves out. */
  public enum Exclusion {
    CURRENT_ROW,
    GROUP,
    TIES,
    NO_OTHERS
  }

  /** Whether all peers have the same frame. */
  public boolean isSharedByPeers() {
    return edges().noneMatch(Rows.class::isInstance)
        && (exclusion == Exclusion.NO_OTHERS || exclusion == Exclusion.GROUP);
  }

  /** Whether it matters which rows are peers. */
  public boolean seesPeers() {
    return edges().anyMatch(edge -> edge instanceof Groups || edge instanceof Range)
        || exclusion == Exclusion.GROUP
        || exclusion == Exclusion.TIES;
  }

  /** Whether each row's frame contains the one before it, if the start is unbounded. */
  public boolean growsSteadily() {
    return exclusion == Exclusion.NO_OTHERS
        && edges().noneMatch(edge -> edge instanceof Range range && range.slack != 0);
  }

  public boolean countsGroups() {
    return edges().anyMatch(edge -> edge instanceof Groups groups && groups.offset != 0);
  }

  public List<Integer> columns() {
    return edges()
        .flatMap(edge -> edge instanceof Range it ? Stream.of(it.key, it.limit) : Stream.empty())
        .toList();
  }

  /** The same frame over columns at other positions. */
  public Frame moved(IntUnaryOperator positions) {
    return new Frame(move(start, positions), move(end, positions), exclusion);
  }

  private Stream<Edge> edges() {
    return Stream.of(start, end);
  }

  private static Edge move(Edge edge, IntUnaryOperator positions) {
    return edge instanceof Range it
        ? new Range(positions.applyAsInt(it.key), positions.applyAsInt(it.limit), it.slack)
        : edge;
  }
}
