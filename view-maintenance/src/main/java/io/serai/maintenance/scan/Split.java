package io.serai.maintenance.scan;

import io.serai.core.type.Type;
import io.serai.maintenance.view.ViewTables;
import io.serai.sql.function.Functions;
import io.serai.sql.plan.Expr;
import io.serai.sql.plan.Match;
import io.serai.sql.plan.Partitioning;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.plan.PlanNode.Scan;
import io.serai.sql.plan.SearchKey;
import io.serai.sql.plan.Term;
import io.serai.sql.plan.TopNNode;
import io.serai.sql.plan.WindowNode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Join;
import org.jspecify.annotations.Nullable;

/**
 * An operator of a query whose rows meet only if they have the same key, so that it may work
 * through the keys a part at a time. No input removes rows.
 *
 * @param whole the operator, over scans that stand for the inputs and have their numbers as ids
 * @param keys for each input, what its rows are split by
 * @param anyOrder whether the order of its rows makes no difference, so that threads may share it
 */
public record Split(List<PlanNode> inputs, PlanNode whole, List<List<Expr>> keys, boolean anyOrder)
    implements PlanNode {
  /** Null for a node that cannot be split. */
  static @Nullable Split of(PlanNode node, boolean anyOrder) {
    List<List<Expr>> keys = keysOf(node);
    if (keys.isEmpty() || keys.get(0).isEmpty()) {
      return null;
    }
    List<PlanNode> scans = new ArrayList<>();
    for (PlanNode input : node.inputs()) {
      scans.add(new Scan(scans.size(), ViewTables.allColumns(input.types()), input.types()));
    }
    return new Split(node.inputs(), node.with(scans, UnaryOperator.identity()), keys, anyOrder);
  }

  /** Whether its state grows with the rows of its first input, rather than with their keys. */
  boolean keepsRows() {
    return !(whole instanceof Aggregate || whole instanceof TopNNode);
  }

  @Override
  public List<Type> types() {
    return whole.types();
  }

  @Override
  public List<?> parameters() {
    return List.of(whole, anyOrder);
  }

  @Override
  public PlanNode with(List<PlanNode> others, UnaryOperator<List<Expr>> expressions) {
    return new Split(others, whole.with(whole.inputs(), expressions), keys, anyOrder);
  }

  private static List<List<Expr>> keysOf(PlanNode node) {
    if (node instanceof Aggregate aggregate) {
      return List.of(columns(aggregate.input(), aggregate.key()));
    }
    if (node instanceof WindowNode window) {
      return List.of(partition(window.input(), window.partitioning()));
    }
    if (node instanceof TopNNode top) {
      return List.of(partition(top.input(), top.partitioning()));
    }
    if (node instanceof Match match) {
      return Stream.of(match.right(), match.left())
          .map(side -> columns(side.rows(), hashed(side.key())))
          .toList();
    }
    if (node instanceof Join join && join.inputs().size() == 2) {
      Term.Probe probe = join.terms().get(1).probes().get(0);
      List<Integer> hashed = hashed(probe.indexKey());
      return List.of(
          columns(join.inputs().get(0), hashed),
          columns(join.inputs().get(1), probe.key().subList(0, hashed.size())));
    }
    return List.of();
  }

  private static List<Integer> hashed(SearchKey key) {
    return key.equalities().stream().map(SearchKey.Part::position).toList();
  }

  private static List<Expr> partition(PlanNode rows, Partitioning partitioning) {
    return columns(rows, partitioning.partition()).stream().map(Functions::canonical).toList();
  }

  private static List<Expr> columns(PlanNode rows, List<Integer> positions) {
    List<Type> types = rows.types();
    return positions.stream().<Expr>map(at -> new Expr.Input(at, types.get(at))).toList();
  }
}
