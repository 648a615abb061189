package io.serai.cluster.plan;

import io.serai.sql.plan.PlanNode;

/**
 * A fragment of a plan, and the exchange that takes its rows to a later stage. Stage 0 is the
 * leader's, and scans tables. A fragment of any other stage scans channels, by their ids.
 *
 * @param plan the fragment or, if the route combines, the aggregate that reads it
 */
public record Channel(Header header, PlanNode plan) {
  /** The leader's number among the members. */
  public static final int LEADER = 0;

  /** In place of a member's number. */
  public static final int ALL = -1;

  /** The stage after the last, at which the leader takes the views' rows. */
  public static final int END = Integer.MAX_VALUE;

  /**
   * All but the plan.
   *
   * @param member which one runs the fragment, or {@link #ALL}
   */
  public record Header(long id, int stage, int member, Route route, int toStage) {}

  public long id() {
    return header.id;
  }

  public boolean runsAt(int stage, int member) {
    return header.stage == stage && (header.member == ALL || header.member == member);
  }

  public PlanNode fragment() {
    return header.route.combines() ? plan.inputs().get(0) : plan;
  }
}
