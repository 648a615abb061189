package io.serai.sql.planner;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.sql.algebra.Aggregation;
import io.serai.sql.algebra.ConstantRows;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.RelationScan;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.planner.explain.ExpressionText;
import io.serai.sql.planner.keep.KeptScan;
import io.serai.sql.planner.pushdown.ColumnPruner;
import io.serai.sql.planner.rel.Delta;
import io.serai.sql.planner.rel.JoinBlock;
import io.serai.sql.planner.rel.MatchJoin;
import io.serai.sql.planner.rel.NaturalJoin;
import io.serai.sql.planner.rel.Rule;
import io.serai.sql.planner.simplify.FlattenJoinRule;
import io.serai.sql.planner.simplify.FoldConstantsRule;
import io.serai.sql.planner.simplify.MergeRule;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;

/** Runs one rule on a planner, and writes the result as algebra on one line. */
abstract class RuleTestBase {
  final Tables tables =
      new Tables()
          .with("r", 1, "k int, x int")
          .with("s", 1, "k int, r_k int, y int")
          .with("bag", 0, "v int")
          .with("wide", 0, "n numeric, f float, day date");

  /** A query as it is bound. */
  RelNode bound(String sql) {
    return tables.bind(sql).root();
  }

  /** A query with its selects merged and its constants folded, as most rules meet it. */
  RelNode merged(String sql) {
    return new Stage(new MergeRule(), new FlattenJoinRule(), new FoldConstantsRule())
        .run(bound(sql));
  }

  RelNode pruned(String sql) {
    return ColumnPruner.prune(merged(sql));
  }

  static void assertRewrites(Rule<?> rule, RelNode before, String after) {
    RelNode rewritten = new Stage(rule).run(before);
    assertThat(rewritten).isNotSameAs(before);
    assertThat(RelTypes.typesOf(rewritten)).isEqualTo(RelTypes.typesOf(before));
    assertThat(algebra(new Stage(new MergeRule()).run(rewritten))).isEqualTo(after);
  }

  static void assertLeaves(Rule<?> rule, RelNode before) {
    assertThat(algebra(new Stage(rule).run(before))).isEqualTo(algebra(before));
  }

  static String algebra(RelNode node) {
    if (node instanceof KeptScan kept) {
      boolean hasTotals = kept.table().upkeep() instanceof PlanNode.Union;
      return (hasTotals ? "totals{" : "rows{") + algebra(kept.input()).replace("Δ", "") + "}";
    }
    if (node instanceof RelationScan scan) {
      return scan.stored().name().replace("public.", "");
    }
    if (node instanceof ConstantRows constant) {
      return constant.rows().isEmpty() ? "∅" : constant.rows().toString();
    }
    return operator(node) + "(" + each(node.getInputs(), RuleTestBase::algebra) + ")";
  }

  private static String operator(RelNode node) {
    if (node instanceof Filter filter) {
      return "σ[" + text(filter.getCondition()) + "]";
    }
    if (node instanceof Project project) {
      return "π[" + each(project.getProjects(), RuleTestBase::text) + "]";
    }
    if (node instanceof Join join) {
      return "join[" + text(join.getCondition()) + "]";
    }
    if (node instanceof JoinBlock block) {
      return "⋈[%s → %s]"
          .formatted(
              each(block.select().conditions(), RuleTestBase::text),
              each(block.select().outputs(), RuleTestBase::text));
    }
    if (node instanceof MatchJoin join) {
      return "%s[%s]"
          .formatted(
              join.kind().name().toLowerCase(Locale.ROOT),
              each(join.conditions(), RuleTestBase::text));
    }
    if (node instanceof NaturalJoin join) {
      return "natural"
          + IntStream.range(0, join.getInputs().size()).mapToObj(join::variables).toList();
    }
    if (node instanceof Aggregate aggregate) {
      return "γ[%s; %s]"
          .formatted(
              each(aggregate.getGroupSet().asList(), key -> "$" + key),
              each(aggregate.getAggCallList(), RuleTestBase::call));
    }
    return node instanceof Delta
        ? "Δ"
        : node.getRelTypeName().replace("Logical", "").toLowerCase(Locale.ROOT);
  }

  private static String call(AggregateCall call) {
    return "%s(%s%s)"
        .formatted(
            Aggregation.of(call).name().toLowerCase(Locale.ROOT),
            call.isDistinct() ? "DISTINCT " : "",
            each(call.getArgList(), argument -> "$" + argument));
  }

  private static String text(RexNode expression) {
    return RexUtil.SubQueryFinder.find(expression) != null
        ? "subquery"
        : ExpressionText.of(expression, column -> "$" + column);
  }

  private static <T> String each(List<T> items, Function<T, String> text) {
    return items.stream().map(text).collect(Collectors.joining(", "));
  }
}
