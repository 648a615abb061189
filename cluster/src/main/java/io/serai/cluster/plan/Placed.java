package io.serai.cluster.plan;

import static com.google.common.collect.ImmutableSet.toImmutableSet;

import io.serai.sql.plan.PlanNode;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;

/**
 * A fragment that is being put together, and where its rows lie. Each member's part of them is a
 * table in its own right: a row goes from the member to which it came.
 *
 * @param member the one that has all the rows, or {@link Channel#ALL}
 * @param key for each value whose hash has chosen a row's member, the columns that hold it; empty
 *     if there are none
 */
record Placed(PlanNode plan, int stage, int member, List<Set<Integer>> key) {
  boolean isOnLeader() {
    return stage == 0;
  }

  boolean isSplit() {
    return member == Channel.ALL;
  }

  /** Whether rows that agree in these columns are on the same member. */
  boolean isSplitWithin(Collection<Integer> columns) {
    return !key.isEmpty() && key.stream().noneMatch(part -> Collections.disjoint(part, columns));
  }

  /** Leaves the rows where they are, unless that is the leader's stage. */
  Route anywhere() {
    return isOnLeader() ? byRow() : Route.STAY;
  }

  Route byRow() {
    return Route.byKey(IntStream.range(0, plan.types().size()).boxed().toList(), false);
  }

  /** Brings the whole of another input to every member that has some of this one. */
  Route alongside() {
    return isOnLeader() || isSplit() ? Route.EVERY : Route.to(member);
  }

  /**
   * The rows of an operator that reads these where they lie.
   *
   * @param holds whether a column of its output always has the value of a column of these
   */
  Placed into(PlanNode operator, BiPredicate<Integer, Integer> holds) {
    int width = operator.types().size();
    List<Set<Integer>> parts =
        key.stream()
            .<Set<Integer>>map(
                part ->
                    IntStream.range(0, width)
                        .filter(output -> part.stream().anyMatch(it -> holds.test(output, it)))
                        .boxed()
                        .collect(toImmutableSet()))
            .toList();
    boolean isLost = parts.stream().anyMatch(Set::isEmpty);
    return new Placed(operator, stage, member, isLost ? List.of() : parts);
  }
}
