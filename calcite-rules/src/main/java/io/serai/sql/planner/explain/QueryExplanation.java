package io.serai.sql.planner.explain;

import io.serai.sql.algebra.ConstantRows;
import io.serai.sql.algebra.RelationScan;
import io.serai.sql.algebra.Rels;
import io.serai.sql.algebra.SortKeys;
import io.serai.sql.plan.PlanNode.SortKey;
import io.serai.sql.planner.cost.Estimator;
import io.serai.sql.planner.rel.Delta;
import io.serai.sql.planner.rel.NaturalJoin;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.subquery.PlanSize;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Sort;

/** EXPLAIN: a query's operators as a tree, each above its inputs. */
public final class QueryExplanation {
  private final Estimator estimator;
  private final Labels labels = new Labels();
  private final List<String> lines = new ArrayList<>();

  private QueryExplanation(Estimator estimator) {
    this.estimator = estimator;
  }

  public static List<String> of(RelNode root, Estimator estimator) {
    PlanSize.checkExplained(root);
    QueryExplanation explanation = new QueryExplanation(estimator);
    explanation.add(root, 0);
    explanation.lines.add("Output " + Labels.list(explanation.labels.columns(root)));
    return explanation.lines;
  }

  private void add(RelNode node, int depth) {
    if (node instanceof Delta) {
      add(node.getInput(0), depth);
    } else if (Select.of(node) != null) {
      Select select = Select.merged(node);
      boolean filters = !select.conditions().isEmpty();
      if (filters) {
        line(depth, "Filter " + labels.conditions(select), estimator.rows(node));
      }
      add(select.inputs().get(0), filters ? depth + 1 : depth);
    } else if (node instanceof NaturalJoin join) {
      addJoin(join, depth);
    } else {
      line(depth, title(node), estimator.rows(node));
      List<RelNode> inputs = node instanceof Explainable own ? own.shownInputs() : node.getInputs();
      inputs.forEach(input -> add(input, depth + 1));
    }
  }

  /** Only the last input's term does any work in a query. */
  private void addJoin(NaturalJoin join, int depth) {
    int last = join.getInputs().size() - 1;
    String where = join.conditions().isEmpty() ? "" : " where " + labels.conditions(join);
    line(depth, "Join" + where, estimator.rows(join));
    add(join.getInput(last), depth + 1);
    for (NaturalJoin.Lookup lookup : join.terms().get(last)) {
      String key = IndexText.key(join.getInput(lookup.input()), join.indexKey(lookup), labels);
      line(depth + 1, key.isEmpty() ? "Pair with all" : "Probe " + key, lookup.rows());
      add(join.getInput(lookup.input()), depth + 2);
    }
  }

  private String title(RelNode node) {
    if (node instanceof Explainable own) {
      return own.title(labels);
    }
    if (node instanceof RelationScan scan) {
      return "Scan " + scan.stored().name();
    }
    if (node instanceof Aggregate aggregate) {
      return "Aggregate " + labels.aggregate(aggregate);
    }
    if (node instanceof Sort sort) {
      return sort(sort);
    }
    return node instanceof ConstantRows ? "Values" : "Union all";
  }

  private String sort(Sort sort) {
    List<SortKey> keys = SortKeys.of(sort.getCollation().getFieldCollations());
    return (keys.isEmpty() ? "Take" : "Sort by " + OrderText.keys(keys, labels.columns(sort)))
        + (sort.offset == null ? "" : " offset " + Rels.countOf(sort.offset))
        + (sort.fetch == null ? "" : " limit " + Rels.countOf(sort.fetch));
  }

  private void line(int depth, String text, double rows) {
    lines.add("  ".repeat(depth) + text + "  (" + Labels.rows(rows) + ")");
  }
}
