package io.serai.sql.lineage;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import io.serai.sql.algebra.Aggregation;
import io.serai.sql.algebra.Comparison;
import io.serai.sql.algebra.ConstantRows;
import io.serai.sql.algebra.RelationScan;
import io.serai.sql.algebra.StoredTable;
import io.serai.sql.plan.Expr;
import io.serai.sql.plan.Partitioning;
import io.serai.sql.plan.WindowCall;
import io.serai.sql.planner.aggregate.GroupingSets;
import io.serai.sql.planner.draw.Draw;
import io.serai.sql.planner.explain.OrderText;
import io.serai.sql.planner.recursion.Recursion;
import io.serai.sql.planner.recursion.WorkingTable;
import io.serai.sql.planner.rel.MatchJoin;
import io.serai.sql.planner.rel.TopN;
import io.serai.sql.planner.rel.Unnest;
import io.serai.sql.planner.rel.Window;
import io.serai.sql.planner.scalar.Conditions;
import io.serai.sql.planner.scalar.Scalars;
import io.serai.sql.planner.subquery.DependentJoin;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Intersect;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Minus;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Follows columns through the algebra that the binder gives. Calcite's own column origins know only
 * values, and none of Serai's nodes.
 */
public final class Tracer {
  private final Function<StoredTable, Trace> scans;
  private final boolean countsEveryOrder;
  private final List<Flow> outer;
  private final @Nullable Trace working;

  /** A WITH query is one node, however often it is read. */
  private final IdentityHashMap<RelNode, Trace> known = new IdentityHashMap<>();

  private Tracer(
      Function<StoredTable, Trace> scans,
      boolean countsEveryOrder,
      List<Flow> outer,
      @Nullable Trace working) {
    this.scans = scans;
    this.countsEveryOrder = countsEveryOrder;
    this.outer = outer;
    this.working = working;
  }

  /**
   * The columns that a bound query takes from what it scans, with their roles. Each scanned
   * relation also has one use of {@link Use#ROWS}.
   */
  public static Set<Use> hits(RelNode query) {
    return new Tracer(Tracer::scan, true, List.of(), null).of(query).uses();
  }

  /** Traces a relation's definition, in which an order matters only if it changes the rows. */
  static Trace trace(RelNode definition, Function<StoredTable, Trace> scans) {
    return new Tracer(scans, false, List.of(), null).of(definition);
  }

  static Trace scan(StoredTable table) {
    String name = table.name().substring(table.name().indexOf('.') + 1);
    List<Flow> columns = new ArrayList<>();
    for (int id : table.layout().columnIds()) {
      Use use = new Use(table.id(), id, Role.VALUE, true);
      String column = table.columnNames().get(columns.size());
      columns.add(new Flow(Set.of(use), () -> name + "." + column, use, null, List.of()));
    }
    return new Trace(columns, Set.of(new Use(table.id(), Use.ROWS, Role.VALUE, true)), Set.of());
  }

  private Trace of(RelNode node) {
    Trace trace = known.get(node);
    if (trace == null) {
      trace = node.getInputs().isEmpty() ? ofLeaf(node) : ofOperator(node);
      known.put(node, trace);
    }
    return trace;
  }

  private Trace ofLeaf(RelNode node) {
    if (node instanceof RelationScan scan) {
      return scans.apply(scan.stored());
    }
    if (node instanceof WorkingTable) {
      return requireNonNull(working);
    }
    ConstantRows constants = (ConstantRows) node;
    List<Flow> columns = new ArrayList<>();
    for (int i = 0; i < constants.types().size(); i++) {
      int at = i;
      Set<String> codes = Codes.of(constants.rows().stream().map(row -> row.get(at)).toList());
      columns.add(Flow.computed(Set.of(), () -> "VALUES").coded(codes, List.of()));
    }
    return Trace.EMPTY.withColumns(columns);
  }

  private Trace ofOperator(RelNode node) {
    if (node instanceof Recursion recursion) {
      return ofRecursion(recursion);
    }
    if (node instanceof SetOp operation) {
      return ofSets(operation);
    }
    Trace input = of(node.getInput(0));
    if (node instanceof Project project) {
      return input.withColumns(over(input).of(project.getProjects()));
    }
    if (node instanceof Filter filter) {
      return ofFilter(filter, input);
    }
    if (node instanceof Join join) {
      return joined(input.beside(of(join.getRight())), List.of(join.getCondition()));
    }
    if (node instanceof MatchJoin join) {
      return matched(node, joined(input.beside(of(join.getInput(1))), join.conditions()));
    }
    if (node instanceof DependentJoin join) {
      return matched(node, input.beside(subquery(join.query(), over(input).of(join.arguments()))));
    }
    if (node instanceof Aggregate aggregate) {
      List<Flow> results =
          aggregate.getAggCallList().stream()
              .map(
                  it ->
                      call(
                          Aggregation.of(it).toString(),
                          it.isDistinct(),
                          input.columns(it.getArgList())))
              .toList();
      return grouped(input, input.columns(aggregate.getGroupSet().asList())).adding(results);
    }
    if (node instanceof GroupingSets sets) {
      List<Flow> results =
          sets.calls().stream()
              .map(
                  it ->
                      call(it.function().toString(), it.distinct(), over(input).of(it.arguments())))
              .toList();
      return grouped(input, over(input).of(sets.keys())).adding(results);
    }
    return ofSequence(node, input);
  }

  /** The nodes that keep their input's columns, and cut its rows or add to them. */
  private Trace ofSequence(RelNode node, Trace input) {
    if (node instanceof Sort sort) {
      return countsEveryOrder || sort.fetch != null || sort.offset != null
          ? input.restricted(
              Flow.usesOf(input.columns(sort.getCollation().getKeys()), orderFor(Role.FILTER)))
          : input;
    }
    if (node instanceof TopN top) {
      return input.restricted(keys(input, top.partitioning(), Role.FILTER));
    }
    if (node instanceof Window window) {
      return input.adding(
          window.calls().stream().map(it -> ofWindow(it, window.partitioning(), input)).toList());
    }
    int width = input.columns().size();
    if (node instanceof Unnest unnest) {
      List<Flow> sets = input.columns().subList(unnest.passed(), width);
      List<Flow> columns = new ArrayList<>(input.columns().subList(0, unnest.passed()));
      sets.forEach(set -> columns.add(Flow.computed(set.uses(), () -> "each of " + set.text())));
      columns.add(Flow.computed(Flow.usesOf(sets), () -> "ordinality"));
      return input
          .withColumns(columns.subList(0, widthOf(node)))
          .restricted(Flow.usesOf(sets, Role.JOIN));
    }
    Draw draw = (Draw) node;
    boolean readsColumn = draw.call().operands().stream().anyMatch(Expr.Input.class::isInstance);
    List<Flow> arguments = readsColumn ? List.of(input.columns().get(width - 1)) : List.of();
    return input.adding(List.of(call(draw.call().routine().name(), false, arguments)));
  }

  private Trace ofFilter(Filter filter, Trace input) {
    Trace result = input;
    List<Flow> tests = new ArrayList<>();
    for (RexNode condition : Conditions.conjuncts(filter.getCondition())) {
      if (Expressions.correlates(condition)
          || (Comparison.of(condition.getKind()) != null
              && spansJoin(filter.getInput(), Scalars.columns(condition)))) {
        result = joined(result, List.of(condition));
      } else {
        Flow test = over(input).of(condition);
        tests.add(test);
        result = result.restricted(Flow.usesOf(List.of(test), Role.FILTER));
      }
    }
    return result.meeting(tests);
  }

  /** Whether the columns come from several items of a FROM clause. */
  private static boolean spansJoin(RelNode node, ImmutableBitSet columns) {
    if (columns.isEmpty()
        || !(node instanceof Join || node instanceof MatchJoin || node instanceof DependentJoin)) {
      return false;
    }
    int left = widthOf(node.getInput(0));
    if (columns.length() <= left) {
      return spansJoin(node.getInput(0), columns);
    }
    return columns.nextSetBit(0) < left
        || (node.getInputs().size() > 1 && spansJoin(node.getInput(1), columns.shift(-left)));
  }

  private Trace joined(Trace pairs, List<RexNode> conditions) {
    return pairs.restricted(Flow.usesOf(over(pairs).of(conditions), Role.JOIN));
  }

  /** The binder makes only inner and outer joins, which keep the columns of both sides. */
  private static Trace matched(RelNode join, Trace pairs) {
    return pairs.withColumns(pairs.columns().subList(0, widthOf(join)));
  }

  private static Trace grouped(Trace input, List<Flow> keys) {
    return input.withColumns(keys).restricted(Flow.usesOf(keys, Role.GROUP));
  }

  private Trace ofSets(SetOp operation) {
    List<Trace> inputs = operation.getInputs().stream().map(this::of).toList();
    Trace first = inputs.get(0);
    if (operation instanceof Minus) {
      return first
          .restricted(Flow.usesOf(first.columns(), Role.FILTER))
          .restricted(Flow.usesOf(inputs.get(1).columns(), Role.FILTER))
          .restricted(inputs.get(1).rows());
    }
    List<Flow> columns =
        IntStream.range(0, first.columns().size())
            .mapToObj(
                at ->
                    Flow.merged(
                        inputs.stream().map(it -> it.columns().get(at)).toList(),
                        operation.kind.name()))
            .toList();
    Trace all =
        Trace.EMPTY
            .withColumns(columns)
            .restricted(inputs.stream().flatMap(it -> it.rows().stream()).toList());
    return operation instanceof Intersect ? all.restricted(Flow.usesOf(columns, Role.JOIN)) : all;
  }

  /** Goes round until no column depends on anything new. */
  private Trace ofRecursion(Recursion recursion) {
    RelNode body = recursion.getInput(0);
    Flow nothing = Flow.computed(Set.of(), () -> "previous");
    Trace last = Trace.EMPTY.withColumns(Collections.nCopies(widthOf(body), nothing));
    while (true) {
      Trace next = new Tracer(scans, countsEveryOrder, outer, last).of(body);
      List<Flow> columns = next.columns().stream().map(it -> nothing.with(it.uses())).toList();
      if (columns.equals(last.columns()) && next.rows().equals(last.rows())) {
        return next.withColumns(next.columns().subList(0, widthOf(recursion)));
      }
      last = Trace.EMPTY.withColumns(columns).restricted(next.rows());
    }
  }

  private Flow ofWindow(WindowCall call, Partitioning partitioning, Trace input) {
    Enum<?> function = call.aggregate() == null ? call.function() : call.aggregate();
    Flow result =
        call(function.name().toLowerCase(Locale.ROOT), false, input.columns(call.arguments()));
    return Flow.computed(
        Sets.union(
            Flow.usesOf(input.columns(call.columns())), keys(input, partitioning, Role.VALUE)),
        () -> result.text() + " OVER (" + window(partitioning, input) + ")");
  }

  private static String window(Partitioning keys, Trace input) {
    String partition = Expressions.list(input.columns(keys.partition()));
    List<String> texts = Lists.transform(input.columns(), Flow::text);
    String order = String.join(", ", Lists.transform(keys.order(), it -> OrderText.key(it, texts)));
    return ((partition.isEmpty() ? "" : "PARTITION BY " + partition)
            + (order.isEmpty() ? "" : " ORDER BY " + order))
        .strip();
  }

  private Set<Use> keys(Trace input, Partitioning partitioning, Role purpose) {
    return Sets.union(
        Flow.usesOf(input.columns(partitioning.partition()), Role.GROUP),
        Flow.usesOf(order(input, partitioning), orderFor(purpose)));
  }

  /** In lineage, an order has the role of what it is for: to compute a value, or to choose rows. */
  private Role orderFor(Role purpose) {
    return countsEveryOrder ? Role.ORDER : purpose;
  }

  private static List<Flow> order(Trace input, Partitioning partitioning) {
    return partitioning.order().stream().map(key -> input.columns().get(key.position())).toList();
  }

  private static Flow call(String function, boolean distinct, List<Flow> arguments) {
    String none = function.equals("count") ? "*" : "";
    return Flow.computed(
        Flow.usesOf(arguments),
        () ->
            function
                + (distinct ? "(DISTINCT " : "(")
                + (arguments.isEmpty() ? none : Expressions.list(arguments))
                + ")");
  }

  private Expressions over(Trace input) {
    return new Expressions(input.columns(), outer, this::subquery);
  }

  private Trace subquery(RelNode query, List<Flow> arguments) {
    return new Tracer(scans, countsEveryOrder, arguments, working).of(query);
  }

  private static int widthOf(RelNode node) {
    return node.getRowType().getFieldCount();
  }
}
