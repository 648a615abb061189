package io.serai.sql.planner.cost;

import io.serai.sql.planner.rel.NaturalJoin.Lookup;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Chooses how to run a join. It finds the tree of pairs with the smallest intermediate results,
 * dissolves each result whose storing does not pay, and gives every input of what is left its own
 * order of probes.
 */
final class JoinSearch {
  /** Up to here every tree is tried, which takes 3ⁿ steps. */
  static final int MAX_EXHAUSTIVE = 9;

  /** Costing a join of n parts takes n³ steps, so wider ones are made only if they must be. */
  private static final int MAX_COSTED_PARTS = 8;

  private final JoinGraph graph;
  private final Workload workload;

  /**
   * One input, or a join of some.
   *
   * @param parts none for an input; otherwise the largest last
   */
  record Tree(long inputs, List<Tree> parts) {}

  JoinSearch(JoinGraph graph, Workload workload) {
    this.graph = graph;
    this.workload = workload;
  }

  Tree best() {
    return dissolve(graph.size() <= MAX_EXHAUSTIVE ? exhaustive() : greedy());
  }

  /** The cost of a tree with all that is below it. */
  double totalCost(Tree tree) {
    return tree.parts().isEmpty()
        ? 0
        : cost(tree) + tree.parts().stream().mapToDouble(this::totalCost).sum();
  }

  /** The probes for a change of one part: always the one that leaves the fewest rows. */
  List<Lookup> term(Tree join, int changed) {
    List<Tree> parts = join.parts();
    List<Lookup> lookups = new ArrayList<>();
    long running = parts.get(changed).inputs();
    while (running != join.inputs()) {
      int next = -1;
      double least = Double.POSITIVE_INFINITY;
      for (int i = 0; i < parts.size(); i++) {
        long part = parts.get(i).inputs();
        if ((part & running) == 0 && weight(running | part) < least) {
          next = i;
          least = weight(running | part);
        }
      }
      long probed = parts.get(next).inputs();
      lookups.add(
          new Lookup(
              next,
              graph.indexKey(probed, running),
              graph.bounds(probed, running),
              graph.rows(running | probed)));
      running |= probed;
    }
    return lookups;
  }

  private double weight(long set) {
    return weight(graph.subset(set), workload);
  }

  /** A set's rows, counted many times over if no key bounds them. */
  static double weight(JoinGraph.Subset subset, Workload workload) {
    return switch (subset.shape()) {
      case KEYED -> subset.rows();
      case MANY_TO_MANY -> subset.rows() * workload.distrust();
      case CROSS_PRODUCT -> subset.rows() * workload.distrust() * Workload.VIEW.distrust();
    };
  }

  private Tree exhaustive() {
    int all = (int) graph.all();
    double[] least = new double[all + 1];
    int[] splits = new int[all + 1];
    for (int set = 1; set <= all; set++) {
      if (Integer.bitCount(set) > 1) {
        double best = Double.POSITIVE_INFINITY;
        for (int part = (set - 1) & set; part > (set ^ part); part = (part - 1) & set) {
          if (least[part] + least[set ^ part] < best) {
            best = least[part] + least[set ^ part];
            splits[set] = part;
          }
        }
        least[set] = best + weight(set);
      }
    }
    return tree(all, splits);
  }

  private Tree tree(int set, int[] splits) {
    return splits[set] == 0
        ? new Tree(set, List.of())
        : join(List.of(tree(set ^ splits[set], splits), tree(splits[set], splits)));
  }

  /** Always joins the two trees with the smallest result. */
  private Tree greedy() {
    List<Tree> trees = new ArrayList<>();
    JoinGraph.members(graph.all()).forEach(input -> trees.add(new Tree(1L << input, List.of())));
    while (trees.size() > 1) {
      List<Tree> pair = List.of();
      double least = Double.POSITIVE_INFINITY;
      for (int b = 1; b < trees.size(); b++) {
        for (int a = 0; a < b; a++) {
          double weight = weight(trees.get(a).inputs() | trees.get(b).inputs());
          if (weight < least) {
            pair = List.of(trees.get(a), trees.get(b));
            least = weight;
          }
        }
      }
      trees.removeAll(pair);
      trees.add(join(pair));
    }
    return trees.get(0);
  }

  Tree join(List<Tree> parts) {
    return new Tree(
        parts.stream().mapToLong(Tree::inputs).sum(),
        parts.stream()
            .sorted(Comparator.comparingDouble(part -> graph.rows(part.inputs())))
            .toList());
  }

  private Tree dissolve(Tree tree) {
    if (tree.parts().isEmpty()) {
      return tree;
    }
    List<Tree> nested = tree.parts().stream().map(this::dissolve).toList();
    Tree best = join(nested);
    for (Tree part : nested) {
      if (part.parts().isEmpty()) {
        continue;
      }
      List<Tree> parts = new ArrayList<>(best.parts());
      parts.remove(part);
      parts.addAll(part.parts());
      Tree flat = join(parts);
      if (!mayStore(part.inputs())
          || (parts.size() <= MAX_COSTED_PARTS && cost(flat) <= cost(best) + cost(part))) {
        best = flat;
      }
    }
    return best;
  }

  /**
   * A view stores no result that could outgrow its inputs, nor one that a change of a subquery's
   * single row would replace entirely.
   */
  boolean mayStore(long set) {
    return workload == Workload.QUERY
        || (graph.subset(set).shape() == JoinGraph.Shape.KEYED && graph.allHaveNeighbours(set));
  }

  /**
   * A query streams its last part through indexes on the others. A view runs every term, and is
   * costed as if each row of each input were replaced once.
   */
  private double cost(Tree join) {
    List<Tree> parts = join.parts();
    Set<List<?>> indexes = new HashSet<>();
    double cost = 0;
    for (int i = workload == Workload.VIEW ? 0 : parts.size() - 1; i < parts.size(); i++) {
      long running = parts.get(i).inputs();
      double changes = turnover(running);
      for (Lookup lookup : term(join, i)) {
        long probed = parts.get(lookup.input()).inputs();
        if (indexes.add(List.of(lookup.input(), lookup.key(), lookup.bounds()))) {
          cost += turnover(probed) * graph.rows(probed) * Costs.index(graph.width(probed));
        }
        cost += changes * graph.rows(running) * Costs.PROBE;
        running |= probed;
        cost += changes * lookup.rows() * Costs.match(graph.width(running));
      }
    }
    return cost;
  }

  /** How often a set's rows come and go: a joined row does so with each row that it is made of. */
  private double turnover(long set) {
    return workload == Workload.VIEW ? Long.bitCount(set) : 1;
  }
}
