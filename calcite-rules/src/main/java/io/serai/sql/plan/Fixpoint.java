package io.serai.sql.plan;

import io.serai.core.table.Layout;
import io.serai.core.table.Selection;
import io.serai.core.type.Type;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * The rows W for which W = body(W), without their last column. That column is a row's depth: what
 * the body gives at one depth depends only on the rows of W at lesser ones.
 *
 * @param body its scans read no table, but W as relation {@link #WORKING} and input {@code i} as
 *     relation {@code i}
 */
public record Fixpoint(List<PlanNode> inputs, PlanNode body) implements PlanNode {
  public static final long WORKING = -1;

  /** The node by which a body reads W. */
  public static PlanNode working(List<Type> types) {
    return scan(WORKING, types);
  }

  /** Takes all that does not depend on W out of a body, so that other plans can share it. */
  public static Fixpoint of(PlanNode body) {
    Split split = new Split();
    PlanNode inner = split.inner(body);
    return new Fixpoint(List.copyOf(split.inputs), inner);
  }

  @Override
  public List<Type> types() {
    List<Type> types = body.types();
    return types.subList(0, types.size() - 1);
  }

  @Override
  public List<?> parameters() {
    return List.of(PlanNodes.outline(body));
  }

  @Override
  public PlanNode with(List<PlanNode> others, UnaryOperator<List<Expr>> expressions) {
    return new Fixpoint(
        others, PlanNodes.rewrite(body, (node, below) -> node.with(below, expressions)));
  }

  @Override
  public boolean mayRemoveRows(boolean inputsMay) {
    return false;
  }

  private static PlanNode scan(long relation, List<Type> types) {
    return new Scan(relation, Selection.of(Layout.bag(types).columnIds()), types);
  }

  private static final class Split {
    private final List<PlanNode> inputs = new ArrayList<>();
    private final IdentityHashMap<PlanNode, PlanNode> inner = new IdentityHashMap<>();
    private final IdentityHashMap<PlanNode, Boolean> readsWorking = new IdentityHashMap<>();

    PlanNode inner(PlanNode node) {
      PlanNode result = inner.get(node);
      if (result == null) {
        if (readsWorking(node)) {
          List<PlanNode> below = node.inputs().stream().map(this::inner).toList();
          result = node.with(below, UnaryOperator.identity());
        } else {
          result = scan(inputs.size(), node.types());
          inputs.add(node);
        }
        inner.put(node, result);
      }
      return result;
    }

    private boolean readsWorking(PlanNode node) {
      Boolean reads = readsWorking.get(node);
      if (reads == null) {
        reads =
            node instanceof Scan scan
                ? scan.relation() == WORKING
                : node.inputs().stream().anyMatch(this::readsWorking);
        readsWorking.put(node, reads);
      }
      return reads;
    }
  }
}
