package io.serai.sql.planner;

import static java.util.stream.Collectors.joining;

import io.serai.catalog.Attribute;
import io.serai.catalog.Relation;
import io.serai.catalog.StarLayout;
import io.serai.core.table.Layout;
import io.serai.core.table.Selection;
import io.serai.core.type.Type;
import io.serai.sql.algebra.Rels;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.bind.BoundQuery;
import io.serai.sql.plan.Expr;
import io.serai.sql.plan.Match;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.plan.PlanNodes;
import io.serai.sql.plan.StarNode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plans a Startable from its query, in which the fact is the leftmost table. */
public final class StarPlans {
  private static final int COMPUTED = -1;

  private StarPlans() {}

  public static Plan of(Planner planner, BoundQuery query, Relation fact, StarLayout layout) {
    Plan whole = planner.planVerification(query);
    PlanNode rows = whole.root();
    List<Integer> order = layout.order().stream().map(column -> column.id() - 1).toList();
    List<Integer> carried = columnsOfFact(rows);
    PlanNode widen;
    PlanNode.Scan facts = null;
    if (carried.contains(COMPUTED)) {
      carried = IntStream.range(0, rows.types().size()).boxed().toList();
      widen = scanOfNarrow(rows.types());
    } else {
      widen = overNarrow(rows);
      facts = PlanNodes.relations(widen).contains(fact.id()) ? null : scanOf(fact, rows);
    }
    List<Integer> narrow = Stream.concat(carried.stream(), order.stream()).toList();
    StarNode root =
        new StarNode(
            rows,
            fact.id(),
            facts,
            order,
            planner.planVerification(only(narrow, query)).root(),
            widen,
            !Planner.keyOf(query).isEmpty());
    // It is explained long after, when today's statistics can no longer be asked for.
    List<String> explanation = explain(whole, layout);
    return new Plan(root, () -> explanation);
  }

  private static List<String> explain(Plan whole, StarLayout layout) {
    List<String> lines = new ArrayList<>();
    lines.add("A change looks up the rows that it meets in the stored tables, and joins them");
    whole.explain().forEach(line -> lines.add("  " + line));
    lines.add("Stored");
    String order = layout.order().stream().map(Attribute::name).collect(joining(", "));
    lines.add("  The Startable" + (order.isEmpty() ? "" : " in the order of (" + order + ")"));
    return lines;
  }

  /** Where the result has each column that is read of the fact. */
  private static List<Integer> columnsOfFact(PlanNode node) {
    if (node instanceof Match match) {
      return columnsOfFact(match.left().rows());
    }
    if (node instanceof PlanNode.Compute compute && compute.conditions().isEmpty()) {
      List<Type> types = compute.input().types();
      return columnsOfFact(compute.input()).stream()
          .map(at -> at < 0 ? at : compute.outputs().indexOf(new Expr.Input(at, types.get(at))))
          .toList();
    }
    return node instanceof PlanNode.Scan
        ? IntStream.range(0, node.types().size()).boxed().toList()
        : List.of(COMPUTED);
  }

  /** The plan with the narrow rows in the place of the fact. */
  private static PlanNode overNarrow(PlanNode node) {
    if (node instanceof PlanNode.Scan) {
      return scanOfNarrow(node.types());
    }
    List<PlanNode> inputs = new ArrayList<>(node.inputs());
    int left = node instanceof Match ? Match.LEFT : 0;
    inputs.set(left, overNarrow(inputs.get(left)));
    return node.with(inputs, UnaryOperator.identity());
  }

  private static PlanNode.@Nullable Scan scanOf(Relation table, PlanNode plan) {
    return PlanNodes.scans(plan).stream()
        .filter(scan -> scan.relation() == table.id())
        .findFirst()
        .orElse(null);
  }

  private static PlanNode scanOfNarrow(List<Type> types) {
    return new PlanNode.Scan(StarNode.NARROW, Selection.of(Layout.bag(types).columnIds()), types);
  }

  private static BoundQuery only(List<Integer> columns, BoundQuery query) {
    return new BoundQuery(
        Rels.project(
            query.root(), columns.stream().map(at -> Rexes.column(query.root(), at)).toList()),
        columns.stream().map(query.columnNames()::get).toList(),
        columns.stream().map(query.types()::get).toList(),
        query.relations(),
        query.named(),
        query.parameterTypes(),
        query.reusable(),
        query.notices());
  }
}
