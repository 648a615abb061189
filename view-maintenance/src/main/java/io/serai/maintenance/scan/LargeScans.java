package io.serai.maintenance.scan;

import com.google.common.collect.Sets;
import io.serai.maintenance.dataflow.Feed;
import io.serai.maintenance.state.StateStore;
import io.serai.sql.plan.Expr;
import io.serai.sql.plan.IndexScan;
import io.serai.sql.plan.Match;
import io.serai.sql.plan.Match.Shown;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.plan.PlanNode.Aggregate;
import io.serai.sql.plan.PlanNode.Compute;
import io.serai.sql.plan.PlanNode.Scan;
import io.serai.sql.plan.PlanNodes;
import io.serai.sql.plan.SearchKey;
import io.serai.storage.SharedScan;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites a query's plan so that large tables are read by {@link BulkScan}s. Those leave out the
 * rows that would find no partner in a join and, below an aggregate, may be shared by threads. What
 * works on their rows becomes a {@link Split} where it might not fit the heap.
 */
public final class LargeScans {
  private static final long LARGE_ROWS = 1 << 16;

  private final Feed feed;
  private final Splits splits;
  private final IdentityHashMap<PlanNode, Integer> parents = new IdentityHashMap<>();
  private final IdentityHashMap<PlanNode, PlanNode> shared = new IdentityHashMap<>();

  /** The nodes whose rows must come in the same order at each run. */
  private final Set<PlanNode> ordered = Sets.newIdentityHashSet();

  /** Says that a row matters only if its value in a column occurs in a column of other rows. */
  private record Need(int column, PlanNode partner, int partnerColumn) {}

  private LargeScans(Feed feed, StateStore state) {
    this.feed = feed;
    this.splits = new Splits(state, scan -> isLarge(scan) ? rowsOf(scan) : 0);
  }

  public static PlanNode rewrite(PlanNode root, Feed feed, StateStore state) {
    LargeScans scans = new LargeScans(feed, state);
    boolean hasLarge =
        PlanNodes.<Boolean>rewrite(
            root,
            (node, below) -> {
              node.inputs().forEach(input -> scans.parents.merge(input, 1, Integer::sum));
              return below.contains(true) || (node instanceof Scan scan && scans.isLarge(scan));
            });
    if (!hasLarge) {
      return root;
    }
    scans.keepOrderOf(root);
    for (PlanNode node : scans.parents.keySet()) {
      if (dependsOnOrder(node)) {
        node.inputs().forEach(scans::keepOrderOf);
      }
    }
    return scans.rewrite(root, List.of());
  }

  private void keepOrderOf(PlanNode node) {
    if (ordered.add(node)
        && (dependsOnOrder(node) || !(node instanceof Aggregate || node instanceof IndexScan))) {
      node.inputs().forEach(this::keepOrderOf);
    }
  }

  /** Whether the order of its input may decide which rows it gives. In doubt, it does. */
  private static boolean dependsOnOrder(PlanNode node) {
    if (node instanceof Aggregate aggregate) {
      return aggregate.calls().stream().anyMatch(call -> call.function().followsOrder());
    }
    return !(node instanceof PlanNode.Join
        || node instanceof Match
        || node instanceof PlanNode.Union
        || node instanceof IndexScan
        || (node instanceof Compute compute && isSelfContained(compute)));
  }

  private boolean isLarge(Scan scan) {
    return rowsOf(scan) >= LARGE_ROWS;
  }

  private long rowsOf(Scan scan) {
    SharedScan read = feed.share(scan.relation(), scan.selection());
    return read == null ? 0 : read.rows();
  }

  private PlanNode rewrite(PlanNode node, List<Need> needs) {
    Scan scan = scanOfPipeline(node);
    if (scan != null) {
      BulkScan bulk = bulk(scan, node, needs);
      return bulk.anyOrder() || !bulk.links().isEmpty() ? bulk : node;
    }
    if (parents.getOrDefault(node, 1) == 1) {
      return rewriteInputs(node, needs);
    }
    // What several nodes read is computed once, and so in full.
    PlanNode done = shared.get(node);
    if (done == null) {
      done = rewriteInputs(node, List.of());
      shared.put(node, done);
    }
    return done;
  }

  private PlanNode rewriteInputs(PlanNode node, List<Need> needs) {
    if (node instanceof Aggregate aggregate) {
      return splits.of(aggregate(aggregate, needs), !dependsOnOrder(node));
    }
    List<PlanNode> inputs;
    if (node instanceof PlanNode.Join join) {
      inputs = inputsOf(join, needs);
    } else if (node instanceof Match match) {
      inputs = inputsOf(match, needs);
    } else if (node instanceof Compute compute && isSelfContained(compute)) {
      inputs = List.of(rewrite(compute.input(), below(compute, needs)));
    } else {
      // Keys stop even at a union: a group that lost only some of its rows might raise an error.
      inputs = node.inputs().stream().map(it -> rewrite(it, List.of())).toList();
    }
    return splits.of(
        node.with(inputs, UnaryOperator.identity()),
        !ordered.contains(node) && isSelfContained(node));
  }

  private PlanNode aggregate(Aggregate aggregate, List<Need> needs) {
    List<Integer> key = aggregate.key();
    List<Need> below = moved(needs, column -> column < key.size() ? key.get(column) : -1);
    Scan scan = scanOfPipeline(aggregate.input());
    if (scan != null && PartialGroups.addUp(aggregate)) {
      BulkScan rows = bulk(scan, aggregate.input(), below);
      return PartialGroups.total(
          aggregate, new BulkScan(rows.inputs(), rows.links(), scan, aggregate, true));
    }
    return new Aggregate(rewrite(aggregate.input(), below), key, aggregate.calls());
  }

  /** The inputs run in their order, so each can use the keys of those before it. */
  private List<PlanNode> inputsOf(PlanNode.Join join, List<Need> needs) {
    JoinedColumns columns = new JoinedColumns(join);
    List<Need> byNumber = new ArrayList<>(moved(needs, columns::ofOutput));
    List<PlanNode> inputs = new ArrayList<>();
    for (PlanNode input : join.inputs()) {
      List<Integer> numbers = columns.ofInput(inputs.size());
      PlanNode rewritten = rewrite(input, moved(byNumber, numbers::indexOf));
      inputs.add(rewritten);
      for (int column = 0; column < numbers.size(); column++) {
        byNumber.add(new Need(numbers.get(column), rewritten, column));
      }
    }
    return inputs;
  }

  /** The side that runs second can use the other's keys, unless its unmatched rows are shown. */
  private List<PlanNode> inputsOf(Match match, List<Need> needs) {
    Match.Side left = match.left();
    Match.Side right = match.right();
    boolean showsRight = right.shown() != Shown.NONE;
    int width = left.rows().types().size();
    List<Need> ofLeft = new ArrayList<>();
    if (!showsRight) {
      ofLeft.addAll(moved(needs, column -> column < width ? column : -1));
    }
    if (match.isLeftSmaller() && !showsRight) {
      PlanNode first = rewrite(left.rows(), ofLeft);
      return List.of(rewrite(right.rows(), partners(right, first, left)), first);
    }
    PlanNode first = rewrite(right.rows(), List.of());
    if (left.shown() == Shown.MATCHED) {
      ofLeft.addAll(partners(left, first, right));
    }
    return List.of(first, rewrite(left.rows(), ofLeft));
  }

  private static List<Need> partners(Match.Side side, PlanNode otherRows, Match.Side other) {
    List<SearchKey.Part> parts = side.key().equalities();
    List<Need> needs = new ArrayList<>();
    for (int i = 0; i < parts.size(); i++) {
      needs.add(new Need(parts.get(i).position(), otherRows, other.key().positions().get(i)));
    }
    return needs;
  }

  /** Null unless the node is a chain of {@link Compute}s over a large table. */
  private @Nullable Scan scanOfPipeline(PlanNode node) {
    if (node instanceof Compute compute) {
      return isSelfContained(compute) ? scanOfPipeline(compute.input()) : null;
    }
    return node instanceof Scan scan && isLarge(scan) ? scan : null;
  }

  private BulkScan bulk(Scan scan, PlanNode pipeline, List<Need> needs) {
    List<Need> ofScan = needs;
    for (PlanNode step = pipeline; step instanceof Compute compute; step = compute.input()) {
      ofScan = below(compute, ofScan);
    }
    List<PlanNode> partners = new ArrayList<>();
    List<BulkScan.Link> links = new ArrayList<>();
    for (Need need : ofScan) {
      if (scan.types().get(need.column).kind().isOrderedByWord()
          && need.partner.types().get(need.partnerColumn).kind().isOrderedByWord()) {
        partners.add(need.partner);
        links.add(
            new BulkScan.Link(scan.selection().columnIds().get(need.column), need.partnerColumn));
      }
    }
    return new BulkScan(partners, links, scan, pipeline, !ordered.contains(pipeline));
  }

  /** A condition that can fail meets every row, as it does in a small table. */
  private static List<Need> below(Compute compute, List<Need> needs) {
    return compute.conditions().stream().anyMatch(Expr::canFail)
        ? List.of()
        : moved(needs, column -> passedOn(compute.outputs().get(column)));
  }

  private static int passedOn(Expr output) {
    if (output instanceof Expr.Special special && special.form() == Expr.Form.RELABEL) {
      return passedOn(special.operands().get(0));
    }
    return output instanceof Expr.Input input ? input.position() : -1;
  }

  /** Leaves out those that get no place. */
  private static List<Need> moved(List<Need> needs, IntUnaryOperator place) {
    return needs.stream()
        .map(it -> new Need(place.applyAsInt(it.column), it.partner, it.partnerColumn))
        .filter(it -> it.column >= 0)
        .toList();
  }

  /** What the binder gives a routine, such as the session, serves only the query's thread. */
  private static boolean isSelfContained(PlanNode node) {
    List<Expr> all = new ArrayList<>();
    node.with(
        node.inputs(),
        expressions -> {
          all.addAll(expressions);
          return expressions;
        });
    return all.stream().allMatch(LargeScans::isSelfContained);
  }

  private static boolean isSelfContained(Expr expr) {
    return !(expr instanceof Expr.Call call && call.routine().given() != null)
        && expr.operands().stream().allMatch(LargeScans::isSelfContained);
  }
}
