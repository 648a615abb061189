package io.serai.sql.planner.cost;

import io.serai.sql.planner.cost.JoinSearch.Tree;
import io.serai.sql.planner.rel.NaturalJoin;
import io.serai.sql.planner.rel.NaturalJoin.Lookup;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Chooses how a cluster runs a join. Each join is split by one variable, and the parts that lack it
 * are broadcast. While those are too large, the pair with the smallest result is joined first.
 */
final class JoinCuts {
  /** Without a key, a result is stored only if it is measured to be about as large as its input. */
  private static final double MOST_GROWTH = 2;

  private final JoinGraph graph;
  private final JoinSearch search;
  private final int members;
  private final Map<Long, Bulk> bulks = new HashMap<>();

  JoinCuts(NaturalJoin join, JoinGraph graph, JoinSearch search, Estimator estimator, int members) {
    this.graph = graph;
    this.search = search;
    this.members = members;
    for (int input = 0; input < graph.size(); input++) {
      bulks.put(1L << input, Bulk.of(join.getInput(input), estimator));
    }
  }

  /** A single node's tree, with the further results that a cluster stores. */
  Tree cut(Tree tree) {
    if (tree.parts().isEmpty()) {
      return tree;
    }
    Tree join = search.join(tree.parts().stream().map(this::cut).toList());
    List<Tree> nested = new ArrayList<>();
    while (excess(join) > 0) {
      Tree pair = smallestPair(join.parts());
      if (pair == null) {
        break;
      }
      nested.add(pair);
      join = replace(join, pair.parts(), List.of(pair));
    }
    return dissolve(join, nested);
  }

  /** The parts of a join that every member holds whole: all but the largest if they are small. */
  List<Tree> broadcast(Tree join) {
    List<Tree> parts = join.parts();
    int largest = 0;
    for (int i = 1; i < parts.size(); i++) {
      largest = bulk(parts.get(i)).bytes() >= bulk(parts.get(largest)).bytes() ? i : largest;
    }
    List<Tree> others = without(parts, List.of(parts.get(largest)));
    if (areSmall(others, join)) {
      return others;
    }
    // The runtime knows equal columns by the keys of probes, which may leave some out.
    Map<Integer, List<Tree>> probedBy = new TreeMap<>();
    for (Lookup lookup : search.term(join, largest)) {
      for (int variable : lookup.key().intersect(graph.visible(parts.get(largest).inputs()))) {
        probedBy
            .computeIfAbsent(variable, first -> new ArrayList<>())
            .add(parts.get(lookup.input()));
      }
    }
    List<Tree> least = others;
    for (List<Tree> probed : probedBy.values()) {
      List<Tree> lacking = without(others, probed);
      least = bulk(lacking).bytes() < bulk(least).bytes() ? lacking : least;
    }
    return least;
  }

  /** The bytes that a join broadcasts if they are too many, and otherwise 0. */
  private double excess(Tree join) {
    List<Tree> broadcast = broadcast(join);
    return areSmall(broadcast, join) ? 0 : bulk(broadcast).bytes();
  }

  private boolean areSmall(List<Tree> some, Tree join) {
    return bulk(some).isSmallBeside(bulk(without(join.parts(), some)), members);
  }

  private @Nullable Tree smallestPair(List<Tree> parts) {
    Tree smallest = null;
    for (int b = 1; parts.size() > 2 && b < parts.size(); b++) {
      for (int a = 0; a < b; a++) {
        Tree pair = search.join(List.of(parts.get(a), parts.get(b)));
        if (mayStore(pair) && (smallest == null || bulk(pair).bytes() < bulk(smallest).bytes())) {
          smallest = pair;
        }
      }
    }
    return smallest;
  }

  /** A broadcast is bounded by its input, whereas a result without a key can outgrow all. */
  private boolean mayStore(Tree pair) {
    long smaller = pair.parts().get(0).inputs();
    long larger = pair.parts().get(1).inputs();
    return !graph.indexKey(smaller, larger).isEmpty()
        && (search.mayStore(pair.inputs())
            || (bulk(pair).isMeasured()
                && graph.rows(pair.inputs()) <= MOST_GROWTH * graph.rows(larger)));
  }

  /** Undoes, from the inside out, each of the given nestings that saves no broadcast. */
  private Tree dissolve(Tree join, List<Tree> nested) {
    Tree best = join;
    for (Tree part : join.parts()) {
      if (nested.contains(part)) {
        Tree inner = dissolve(part, nested);
        Tree kept = replace(best, List.of(part), List.of(inner));
        Tree flat = replace(best, List.of(part), inner.parts());
        best = excess(flat) <= excess(kept) + excess(inner) ? flat : kept;
      }
    }
    return best;
  }

  private Tree replace(Tree join, List<Tree> old, List<Tree> others) {
    List<Tree> parts = without(join.parts(), old);
    parts.addAll(others);
    return search.join(parts);
  }

  private Bulk bulk(List<Tree> parts) {
    return parts.stream().map(this::bulk).reduce(Bulk.NONE, Bulk::plus);
  }

  private Bulk bulk(Tree part) {
    long set = part.inputs();
    Bulk bulk = bulks.get(set);
    if (bulk == null) {
      bulk = Bulk.of(graph.rows(set), graph.width(set), bulk(part.parts()).isMeasured());
      bulks.put(set, bulk);
    }
    return bulk;
  }

  private static List<Tree> without(List<Tree> parts, List<Tree> some) {
    List<Tree> rest = new ArrayList<>(parts);
    rest.removeAll(some);
    return rest;
  }
}
