package io.serai.maintenance;

import io.serai.core.type.Type;
import io.serai.maintenance.view.ViewTables;
import io.serai.sql.plan.AggregateCall;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.plan.SearchKey;
import io.serai.sql.plan.Term;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Plans written by hand, so that the engine is tested apart from the planner. */
public final class Plans {
  public static final AggregateCall COUNT_ROWS =
      new AggregateCall(AggregateCall.Function.COUNT, List.of(), false, Type.BIGINT);

  private Plans() {}

  public static PlanNode scan(long relation, List<Type> types) {
    return new PlanNode.Scan(relation, ViewTables.allColumns(types), types);
  }

  public static PlanNode countBy(PlanNode input, Integer... key) {
    return new PlanNode.Aggregate(input, List.of(key), List.of(COUNT_ROWS));
  }

  public static SearchKey equalOn(List<Integer> positions) {
    return new SearchKey(
        positions.stream().map(at -> new SearchKey.Part(at, SearchKey.Test.EQUAL)).toList());
  }

  /** The left row followed by the right one, where their keys are equal. */
  public static PlanNode join(
      PlanNode left, List<Integer> leftKey, PlanNode right, List<Integer> rightKey) {
    int leftWidth = left.types().size();
    int width = leftWidth + right.types().size();
    List<Integer> inOrder = IntStream.range(0, width).boxed().toList();
    List<Integer> swapped = new ArrayList<>(inOrder);
    Collections.rotate(swapped, leftWidth);
    return new PlanNode.Join(
        List.of(left, right),
        List.of(
            new Term(List.of(new Term.Probe(1, equalOn(rightKey), leftKey, List.of(), inOrder))),
            new Term(List.of(new Term.Probe(0, equalOn(leftKey), rightKey, List.of(), swapped)))),
        Stream.concat(left.types().stream(), right.types().stream()).toList());
  }
}
