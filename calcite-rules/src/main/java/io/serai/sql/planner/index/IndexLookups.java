package io.serai.sql.planner.index;

import io.serai.sql.plan.SearchKey;
import io.serai.sql.planner.cost.Costs;
import io.serai.sql.planner.join.KeyedMatch;
import io.serai.sql.planner.recursion.Recursion;
import io.serai.sql.planner.recursion.WorkingTable;
import io.serai.sql.planner.rel.MatchJoin.Kind;
import io.serai.sql.planner.rel.NaturalJoin;
import io.serai.sql.planner.rel.Nodes;
import io.serai.sql.planner.scalar.Conditions;
import io.serai.sql.planner.scalar.Keys;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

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
  private final Map<RelNode, Double> readings = new HashMap<>();
  private final Map<RelNode, Boolean> recursive = new HashMap<>();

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
    List<Wanted> wanted = given.stream().filter(it -> !it.columns().isEmpty()).toList();
    ScanFacts facts = ScanFacts.of(node);
    if (facts != null) {
      return scan(facts, wanted);
    }
    if (!shared.contains(node)) {
      return rewrite(node, wanted);
    }
    RelNode rewritten = done.get(node);
    if (rewritten == null) {
      rewritten = rewrite(node, List.of());
      done.put(node, rewritten);
    }
    return rewritten;
  }

  private RelNode scan(ScanFacts facts, List<Wanted> wanted) {
    RelNode best = null;
    for (Wanted keys : wanted) {
      double lookups = rows(keys.rows());
      AccessPath path = paths.bestLookup(facts, keys.through(facts::columnIdOf).columns(), lookups);
      if (path != null && !changesByRounds(keys.rows())) {
        double share = paths.shareJoined(path, facts, lookups);
        RelNode lookup =
            new IndexAccess(List.of(facts.node(), keys.rows()), facts.table().name(), path, share);
        best = best == null || rows(lookup) < rows(best) ? lookup : best;
      }
    }
    if (best != null) {
      return best;
    }
    AccessPath own = paths.best(facts);
    return own == null ? facts.node() : IndexAccess.of(facts, own);
  }

  /** A table is read once, so it cannot wait for keys that a recursion has yet to find. */
  private boolean changesByRounds(RelNode node) {
    Boolean changes = recursive.get(node);
    if (changes == null) {
      changes =
          node instanceof WorkingTable
              || (!(node instanceof Recursion)
                  && node.getInputs().stream().anyMatch(this::changesByRounds));
      recursive.put(node, changes);
    }
    return changes;
  }

  private RelNode rewrite(RelNode node, List<Wanted> wanted) {
    List<RelNode> inputs = node.getInputs();
    if (node instanceof NaturalJoin join) {
      inputs = joined(join, wanted, List.of());
    } else if (node instanceof Filter filter
        && filter.getInput() instanceof NaturalJoin join
        && !shared.contains(join)) {
      List<RelNode> sides = joined(join, wanted, Conditions.conjuncts(filter.getCondition()));
      inputs = List.of(join.copy(join.getTraitSet(), sides));
    } else if (node instanceof KeyedMatch match && match.kind() != Kind.FULL) {
      inputs = matched(match, wanted);
    } else if (!(node instanceof IndexAccess)) {
      List<Wanted> below = wanted.stream().map(it -> it.below(node)).toList();
      inputs = inputs.stream().map(input -> visit(input, below)).toList();
    }
    return inputs.equals(node.getInputs()) ? node : node.copy(node.getTraitSet(), inputs);
  }

  /**
   * The cheapest input is read first, and may then make another the cheapest.
   *
   * @param late the conditions on the join's rows, which can fail and so are no keys
   */
  private List<RelNode> joined(NaturalJoin join, List<Wanted> outer, List<RexNode> late) {
    List<RelNode> inputs = new ArrayList<>(join.getInputs());
    List<List<Wanted>> wanted = new ArrayList<>();
    List<Integer> pending = new ArrayList<>(IntStream.range(0, inputs.size()).boxed().toList());
    for (int input : pending) {
      List<Integer> variables = join.variables(input);
      wanted.add(new ArrayList<>());
      for (Wanted keys : outer) {
        wanted.get(input).add(keys.through(it -> variables.indexOf(join.outputs().get(it))));
      }
    }
    while (!pending.isEmpty()) {
      Integer next =
          pending.stream()
              .min(Comparator.comparingDouble(it -> costLeft(inputs.get(it), wanted.get(it))))
              .orElseThrow();
      pending.remove(next);
      inputs.set(next, visit(inputs.get(next), wanted.get(next)));
      for (int other : pending) {
        Wanted keys = Wanted.matching(inputs.get(next));
        List<Integer> variables = join.variables(other);
        for (int column = 0; column < variables.size(); column++) {
          int partner = join.variables(next).indexOf(variables.get(column));
          if (partner >= 0) {
            keys.add(column, partner, join.nullSafe().get(variables.get(column)));
          }
        }
        wanted.get(other).add(keys);
        for (RexNode condition : late) {
          RexNode overVariables = Scalars.move(condition, join.outputs()::get);
          addComputed(
              overVariables, variables, join.variables(next), keys.rows(), wanted.get(other));
        }
      }
    }
    return inputs;
  }

  /** Takes an equality of one input's variable with an expression over those of the known rows. */
  private static void addComputed(
      RexNode condition, List<Integer> own, List<Integer> known, RelNode rows, List<Wanted> into) {
    for (int side = 0; side < 2 && condition.isA(SqlKind.EQUALS); side++) {
      int column = own.indexOf(Keys.columnOf(Scalars.operands(condition).get(side)));
      RexNode value = Scalars.operands(condition).get(1 - side);
      if (column >= 0 && known.containsAll(Scalars.columns(value).asList())) {
        into.add(Wanted.computed(column, rows, Scalars.move(value, known::indexOf)));
      }
    }
  }

  /** The left rows look their matches up. Only a semi join can go the other way. */
  private List<RelNode> matched(KeyedMatch match, List<Wanted> outer) {
    RelNode left = match.getInput(0);
    RelNode right = match.getInput(1);
    int width = left.getRowType().getFieldCount();
    List<Wanted> ofLeft = new ArrayList<>();
    outer.forEach(keys -> ofLeft.add(keys.through(column -> column < width ? column : -1)));
    if (match.kind() == Kind.SEMI && cost(right) < costLeft(left, ofLeft)) {
      RelNode matches = visit(right, List.of());
      ofLeft.add(keysFor(0, match, matches));
      return List.of(visit(left, ofLeft), matches);
    }
    RelNode rows = visit(left, ofLeft);
    return List.of(rows, visit(right, List.of(keysFor(1, match, rows))));
  }

  private static Wanted keysFor(int side, KeyedMatch match, RelNode otherSide) {
    Wanted keys = Wanted.matching(otherSide);
    List<SearchKey.Part> own = match.key(side).equalities();
    for (int i = 0; i < own.size(); i++) {
      keys.add(
          own.get(i).position(),
          match.key(1 - side).equalities().get(i).position(),
          own.get(i).test() == SearchKey.Test.NOT_DISTINCT);
    }
    return keys;
  }

  /** Roughly what it takes to read a node's tables, and to keep its rows for a join. */
  private double cost(RelNode node) {
    return reading(node) + rows(node) * Costs.index(Costs.width(node));
  }

  private double reading(RelNode node) {
    Double cost = readings.get(node);
    if (cost == null) {
      ScanFacts facts = ScanFacts.of(node);
      if (facts != null) {
        cost = paths.cost(paths.best(facts), facts, 0);
      } else if (node instanceof IndexAccess access) {
        cost = access.cost(paths);
      } else {
        cost = node.getInputs().stream().mapToDouble(this::reading).sum();
      }
      readings.put(node, cost);
    }
    return cost;
  }

  /** What is left of that cost by the fewest keys. */
  private double costLeft(RelNode node, List<Wanted> wanted) {
    double share = 1;
    for (Wanted keys : wanted) {
      double distinct = 1;
      for (int column : keys.columns().keySet()) {
        distinct *= paths.estimator().of(node).columns().get(column).distinct();
      }
      share = keys.columns().isEmpty() ? share : Math.min(share, rows(keys.rows()) / distinct);
    }
    return cost(node) * share;
  }

  private double rows(RelNode node) {
    return paths.estimator().rows(node);
  }
}
