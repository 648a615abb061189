package io.serai.sql.planner.cost;

import io.serai.core.table.Statistics;
import io.serai.core.table.Statistics.OfColumn;
import io.serai.sql.algebra.Comparison;
import io.serai.sql.algebra.ConstantRows;
import io.serai.sql.algebra.RelationScan;
import io.serai.sql.algebra.Rels;
import io.serai.sql.plan.Clock;
import io.serai.sql.planner.rel.JoinBlock;
import io.serai.sql.planner.rel.NaturalJoin;
import io.serai.sql.planner.rel.Nodes;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Restriction;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Estimates the nodes of one query. It asks for no statistics until it is asked itself. */
public final class Estimator {
  private final RelNode root;
  private final LongFunction<Statistics> statistics;
  private final Map<RelNode, Estimate> estimates = new HashMap<>();
  private final boolean guessesParameters;
  private @Nullable TableEstimates tables;

  /**
   * An estimator for a query and for whatever rules make of it.
   *
   * @param root the whole query with its joins flattened, from which empty tables are guessed
   */
  public Estimator(RelNode root, LongFunction<Statistics> statistics) {
    this(root, statistics, false);
  }

  private Estimator(RelNode root, LongFunction<Statistics> statistics, boolean guessesParameters) {
    this.root = root;
    this.statistics = statistics;
    this.guessesParameters = guessesParameters;
  }

  /**
   * One that never asks for a parameter's value, for choices that are not worth a plan each run.
   */
  public Estimator guessingParameters() {
    return new Estimator(root, statistics, true);
  }

  /** Asks now for all the statistics that any estimate can need. */
  public void gatherStatistics() {
    of(root);
  }

  /** Whether only a few of a node's rows are expected to agree in some expressions over them. */
  public boolean hasFewRowsPer(RelNode node, List<RexNode> key) {
    Estimate estimate = of(node);
    double keys = 1;
    for (RexNode part : key) {
      keys *= new Selectivity(estimate.columns()::get).column(part).distinct();
    }
    return !key.isEmpty() && estimate.rows() <= Costs.FEW_ROWS * keys;
  }

  /** Whether each table below a node has statistics of its columns, so that none is guessed. */
  public boolean isMeasured(RelNode node) {
    return Nodes.all(node).stream()
        .allMatch(
            below ->
                !(below instanceof RelationScan scan)
                    || below instanceof Estimable
                    || scan.stored().id() == Clock.RELATION
                    || !statistics.apply(scan.stored().id()).columns().isEmpty());
  }

  public double rows(RelNode node) {
    return of(node).rows();
  }

  public Estimate of(RelNode vertex) {
    RelNode node = vertex.stripped();
    Estimate estimate = estimates.get(node);
    if (estimate == null) {
      estimate = estimate(node);
      estimates.put(node, estimate);
    }
    return estimate;
  }

  private Estimate estimate(RelNode node) {
    if (node instanceof Estimable own) {
      return own.estimate(this);
    }
    if (node instanceof RelationScan scan) {
      if (tables == null) {
        tables = new TableEstimates(root, statistics);
      }
      return tables.of(scan.stored());
    }
    if (node instanceof ConstantRows constant) {
      int rows = constant.rows().size();
      return new Estimate(
          rows, Collections.nCopies(constant.types().size(), Estimate.drawnFrom(rows)));
    }
    if (node instanceof JoinBlock block) {
      return of(block.keyed());
    }
    if (node instanceof NaturalJoin join) {
      return new JoinGraph(join, this).estimate();
    }
    if (node instanceof Aggregate aggregate) {
      return groups(aggregate);
    }
    if (node instanceof Union) {
      return union(node);
    }
    Select select = Select.of(node);
    return select == null ? passedThrough(node) : select(select);
  }

  private Estimate select(Select select) {
    Estimate input = of(select.inputs().get(0));
    Selectivity selectivity = new Selectivity(input.columns()::get, guessesParameters);
    double rows = input.rows() * selectivity.of(select.conditions());
    List<OfColumn> columns = new ArrayList<>(input.columns());
    for (RexNode condition : select.conditions()) {
      List<Restriction> alternatives = Restriction.alternatives(condition);
      int column = alternatives.isEmpty() ? -1 : alternatives.get(0).column();
      if (column >= 0) {
        double share = selectivity.of(List.of(condition));
        boolean listed = alternatives.stream().allMatch(it -> it.comparison() == Comparison.EQUAL);
        columns.set(
            column,
            Estimate.drawnFrom(
                listed ? alternatives.size() : columns.get(column).distinct() * share));
      }
    }
    return new Estimate(
        rows, select.outputs().stream().map(new Selectivity(columns::get)::column).toList());
  }

  /** As many groups as are hit when the rows draw their keys at random. */
  private Estimate groups(Aggregate aggregate) {
    Estimate input = of(aggregate.getInput());
    List<OfColumn> columns = new ArrayList<>(input.columns().subList(0, aggregate.getGroupCount()));
    double keys = 1;
    for (OfColumn key : columns) {
      keys = Estimate.clamp(keys * key.distinct());
    }
    double rows = columns.isEmpty() ? 1 : keys * -Math.expm1(-input.rows() / keys);
    columns.addAll(
        Collections.nCopies(aggregate.getAggCallList().size(), Estimate.drawnFrom(rows)));
    return new Estimate(rows, columns);
  }

  private Estimate union(RelNode union) {
    double rows = 0;
    List<OfColumn> columns = new ArrayList<>(of(union.getInput(0)).columns());
    for (RelNode input : union.getInputs()) {
      Estimate branch = of(input);
      rows += branch.rows();
      for (int i = 0; i < columns.size(); i++) {
        double distinct = Math.max(columns.get(i).distinct(), branch.columns().get(i).distinct());
        columns.set(i, Estimate.drawnFrom(distinct));
      }
    }
    return new Estimate(rows, columns);
  }

  private Estimate passedThrough(RelNode node) {
    Estimate input = of(node.getInput(0));
    Long limit = node instanceof Sort sort ? Rels.countOf(sort.fetch) : null;
    return limit == null
        ? input
        : new Estimate(Math.min(input.rows(), limit.doubleValue()), input.columns());
  }
}
