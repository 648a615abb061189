package io.serai.sql.planner.answer;

import io.serai.sql.planner.rel.Nodes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import org.apache.calcite.rel.RelNode;

/**
 * Puts materialized views in the place of parts of a query, largest parts first, wherever the whole
 * query then costs less. The whole counts, because a part may be read through an index that its
 * sort or its join suggests.
 */
public final class ViewAnswers {
  /** Each costs as much as planning the query once. */
  private static final int MAX_TRIALS = 16;

  private final List<FromViewRule> rules = new ArrayList<>();
  private final ToDoubleFunction<RelNode> costs;
  private RelNode best;
  private double leastCost = Double.NaN;
  private int trials;

  private ViewAnswers(RelNode root, ToDoubleFunction<RelNode> costs) {
    this.best = root;
    this.costs = costs;
  }

  /**
   * The cheapest form found, which may be the query itself.
   *
   * @param root simplified, with its filters not yet pushed down
   */
  public static RelNode choose(
      RelNode root, StoredAnswers answers, ToDoubleFunction<RelNode> costs) {
    ViewAnswers search = new ViewAnswers(root, costs);
    StoredAnswers plain = answers.only(view -> view.star() == null);
    search.addRules(plain);
    // Startables of one fact have as many rows, and only their costs tell them apart.
    for (ViewShape view : answers.views()) {
      if (view.star() != null) {
        search.rules.add(new StarFromViewRule(answers.only(view::equals)));
      }
    }
    // A larger view may be the cheaper one to read if it has an index.
    StoredAnswers indexed = plain.only(view -> answers.isIndexed().test(view.id()));
    if (indexed.views().size() < plain.views().size()) {
      search.addRules(indexed);
    }
    Set<RelNode> tried = new HashSet<>();
    boolean improved = !search.rules.isEmpty();
    while (improved) {
      improved = Nodes.all(search.best).stream().filter(tried::add).anyMatch(search::improve);
    }
    return search.best;
  }

  private void addRules(StoredAnswers answers) {
    if (!answers.views().isEmpty()) {
      rules.add(new RowsFromViewRule(answers));
      rules.add(new FirstRowsFromViewRule(answers));
      rules.add(new GroupsFromViewRule(answers));
      rules.add(new TotalsFromViewRule(answers));
    }
  }

  private boolean improve(RelNode node) {
    RelNode before = best;
    List<RelNode> weighed = new ArrayList<>();
    for (FromViewRule rule : rules) {
      RelNode answer = trials < MAX_TRIALS ? rule.apply(node) : null;
      if (answer != null && weighed.stream().noneMatch(answer::deepEquals)) {
        weighed.add(answer);
        weigh(replace(before, new HashMap<>(Map.of(node, answer))));
      }
    }
    return !best.equals(before);
  }

  private void weigh(RelNode root) {
    if (trials++ == 0) {
      leastCost = costs.applyAsDouble(best);
    }
    double cost = costs.applyAsDouble(root);
    if (cost < leastCost) {
      best = root;
      leastCost = cost;
    }
  }

  private static RelNode replace(RelNode node, Map<RelNode, RelNode> replacements) {
    RelNode replaced = replacements.get(node);
    if (replaced == null) {
      List<RelNode> inputs =
          node.getInputs().stream().map(it -> replace(it, replacements)).toList();
      replaced = inputs.equals(node.getInputs()) ? node : node.copy(node.getTraitSet(), inputs);
      replacements.put(node, replaced);
    }
    return replaced;
  }
}
