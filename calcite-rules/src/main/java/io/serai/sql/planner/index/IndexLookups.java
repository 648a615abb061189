package io.serai.sql.planner.index;

import io.serai.sql.algebra.RelTypes;
import io.serai.sql.plan.Expr;
import io.serai.sql.planner.rel.Delta;
import io.serai.sql.planner.rel.NaturalJoin;
import io.serai.sql.planner.rel.Negate;
import io.serai.sql.planner.rel.Nodes;
import io.serai.sql.planner.scalar.Keys;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Union;

/**
 * Gives each scan of a query its access path: by its own conditions, or by the keys that the few
 * rows on the other side of a join have. Those keys go down through whatever treats the rows of
 * each key apart.
 *
 * <pre>
 * R ⋈ S = R ⋈ (S ⋉ R)        γ[k](S) ⋉ R = γ[k](S ⋉ R)        (S + T) ⋉ R = S ⋉ R + T ⋉ R
 * </pre>
 */
public final class IndexLookups {
  private final AccessPaths paths;
  private final Set<RelNode> shared = new HashSet<>();
  private final Map<RelNode, RelNode> done = new HashMap<>();

  /**
   * Says that only the rows of a node that match one of some other rows are of use.
   *
   * @param columns for a column of the node, the column of those rows that it must equal
   */
  private record Wanted(RelNode rows, Map<Integer, Integer> columns) {
    /** The same for an input, given which of its columns each is, or −1. */
    Wanted through(IntUnaryOperator inputColumn) {
      Map<Integer, Integer> moved = new HashMap<>();
      columns.forEach((column, other) -> moved.put(inputColumn.applyAsInt(column), other));
      moved.remove(-1);
      return new Wanted(rows, moved);
    }
  }

  private IndexLookups(AccessPaths paths) {
    this.paths = paths;
  }

  public static RelNode choose(RelNode root, AccessPaths paths) {
    IndexLookups lookups = new IndexLookups(paths);
    Set<RelNode> seen = new HashSet<>();
    for (RelNode node : Nodes.all(root)) {
      node.getInputs().stream().filter(input -> !seen.add(input)).forEach(lookups.shared::add);
    }
    return lookups.visit(root, List.of());
  }

  /** What several operators read is computed once, and so in full. */
  private RelNode visit(RelNode node, List<Wanted> given) {
    List<Wanted> filters = given.stream().filter(it -> !it.columns.isEmpty()).toList();
    ScanFacts facts = ScanFacts.of(node);
    if (facts != null) {
      return scan(facts, filters);
    }
    if (!shared.contains(node)) {
      return rewrite(node, filters);
    }
    RelNode rewritten = done.get(node);
    if (rewritten == null) {
      rewritten = rewrite(node, List.of());
      done.put(node, rewritten);
    }
    return rewritten;
  }

  private RelNode scan(ScanFacts facts, List<Wanted> filters) {
    RelNode best = null;
    for (Wanted filter : filters) {
      Map<Integer, Expr> joined = new HashMap<>();
      filter
          .through(facts::columnIdOf)
          .columns
          .forEach(
              (id, other) ->
                  joined.put(id, new Expr.Input(other, RelTypes.typesOf(filter.rows).get(other))));
      double lookups = rows(filter.rows);
      AccessPath path = paths.bestLookup(facts, joined, lookups);
      if (path != null) {
        double share = paths.shareJoined(path, facts, lookups);
        RelNode lookup =
            new IndexAccess(List.of(facts.node(), filter.rows), facts.table().name(), path, share);
        best = best == null || rows(lookup) < rows(best) ? lookup : best;
      }
    }
    if (best != null) {
      return best;
    }
    AccessPath own = paths.best(facts);
    return own == null ? facts.node() : IndexAccess.of(facts, own);
  }

  private RelNode rewrite(RelNode node, List<Wanted> filters) {
    if (node instanceof IndexAccess) {
      return node;
    }
    List<RelNode> inputs =
        node instanceof NaturalJoin join
            ? joined(join, filters)
            : node.getInputs().stream().map(input -> visit(input, below(node, filters))).toList();
    return inputs.equals(node.getInputs()) ? node : node.copy(node.getTraitSet(), inputs);
  }

  private static List<Wanted> below(RelNode node, List<Wanted> filters) {
    return filters.stream().map(it -> it.through(column -> inputColumn(node, column))).toList();
  }

  /** The column of every input whose value a column has, and that no other value's rows affect. */
  private static int inputColumn(RelNode node, int column) {
    if (node instanceof Project project) {
      return Keys.columnOf(project.getProjects().get(column));
    }
    if (node instanceof Aggregate aggregate) {
      return column < aggregate.getGroupCount() ? column : -1;
    }
    // Both sides of a difference must have the same rows, which a lookup does not promise.
    boolean passes =
        node instanceof Filter
            || node instanceof Delta
            || (node instanceof Union
                && Nodes.all(node).stream().noneMatch(Negate.class::isInstance));
    return passes ? column : -1;
  }

  /** The smallest input is read first, and may then make another the smallest. */
  private List<RelNode> joined(NaturalJoin join, List<Wanted> outer) {
    List<RelNode> inputs = new ArrayList<>(join.getInputs());
    List<List<Wanted>> filters = new ArrayList<>();
    List<Integer> pending = new ArrayList<>(IntStream.range(0, inputs.size()).boxed().toList());
    for (int input : pending) {
      List<Integer> variables = join.variables(input);
      filters.add(new ArrayList<>());
      for (Wanted filter : outer) {
        filters.get(input).add(filter.through(it -> variables.indexOf(join.outputs().get(it))));
      }
    }
    while (!pending.isEmpty()) {
      Integer next =
          pending.stream()
              .min(Comparator.comparingDouble(it -> rowsLeft(inputs.get(it), filters.get(it))))
              .orElseThrow();
      pending.remove(next);
      RelNode rows = visit(inputs.get(next), filters.get(next));
      inputs.set(next, rows);
      for (int other : pending) {
        filters.get(other).add(new Wanted(rows, sharedColumns(join, other, next)));
      }
    }
    return inputs;
  }

  /** How many of a node's rows the most selective of some filters leaves. */
  private double rowsLeft(RelNode node, List<Wanted> filters) {
    double share = 1;
    for (Wanted filter : filters) {
      double keys = 1;
      for (int column : filter.columns.keySet()) {
        keys *= paths.estimator().of(node).columns().get(column).distinct();
      }
      share = filter.columns.isEmpty() ? share : Math.min(share, rows(filter.rows) / keys);
    }
    return rows(node) * share;
  }

  private static Map<Integer, Integer> sharedColumns(NaturalJoin join, int input, int other) {
    Map<Integer, Integer> columns = new HashMap<>();
    List<Integer> variables = join.variables(input);
    for (int column = 0; column < variables.size(); column++) {
      int there = join.variables(other).indexOf(variables.get(column));
      if (there >= 0) {
        columns.put(column, there);
      }
    }
    return columns;
  }

  private double rows(RelNode node) {
    return paths.estimator().rows(node);
  }
}
