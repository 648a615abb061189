package io.serai.sql.planner.pushdown;

import io.serai.sql.algebra.ConstantRows;
import io.serai.sql.algebra.Rels;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.rel.Grouping;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Drops every column and aggregate call that nothing uses, and with it any error that it would
 * raise. What is needed flows from the root down, so this is one pass and not a rule.
 */
public final class ColumnPruner {
  private final Map<Request, RelNode> done = new HashMap<>();

  private record Request(RelNode node, ImmutableBitSet needed) {}

  private ColumnPruner() {}

  public static RelNode prune(RelNode root) {
    return new ColumnPruner().prune(root, ImmutableBitSet.range(root.getRowType().getFieldCount()));
  }

  /** A node that has just the needed columns, in their order. */
  public RelNode prune(RelNode node, ImmutableBitSet needed) {
    Request request = new Request(node, needed);
    RelNode pruned = done.get(request);
    if (pruned == null) {
      pruned = pruneAnew(node, needed);
      done.put(request, pruned);
    }
    return pruned;
  }

  private RelNode pruneAnew(RelNode node, ImmutableBitSet needed) {
    if (node instanceof Prunable own) {
      return own.prune(needed, this);
    }
    Select select = Select.of(node);
    if (select != null) {
      return prune(select.withOutputs(pick(select.outputs(), needed))).toRel();
    }
    if (node instanceof Aggregate aggregate) {
      return pruneAggregate(aggregate, needed);
    }
    if (node instanceof Union) {
      return Rels.union(node.getInputs().stream().map(input -> prune(input, needed)).toList());
    }
    if (node instanceof Sort sort) {
      return pruneSort(sort, needed);
    }
    return narrow(node, ImmutableBitSet.range(node.getRowType().getFieldCount()), needed);
  }

  private Select prune(Select select) {
    // A scan reads only what is used of it.
    if (select.inputs().size() == 1 && select.inputs().get(0).getInputs().isEmpty()) {
      return select;
    }
    ImmutableBitSet used =
        Scalars.columns(select.conditions()).union(Scalars.columns(select.outputs()));
    List<RelNode> inputs = new ArrayList<>();
    for (int i = 0; i < select.inputs().size(); i++) {
      ImmutableBitSet own = used.intersect(select.columnsOf(i)).shift(-select.offset(i));
      inputs.add(prune(select.inputs().get(i), own));
    }
    return new Select(
            inputs,
            Scalars.move(select.conditions(), used::indexOf),
            Scalars.move(select.outputs(), used::indexOf))
        .merged();
  }

  private RelNode pruneAggregate(Aggregate aggregate, ImmutableBitSet needed) {
    if (aggregate.getGroupCount() == 0 && needed.isEmpty()) {
      return ConstantRows.unit(aggregate.getCluster());
    }
    Grouping all = Grouping.of(aggregate, Select.from(aggregate.getInput()));
    int keys = all.keys().size();
    List<Grouping.Call> calls =
        pick(all.calls(), needed.except(aggregate.getGroupSet()).shift(-keys));
    ImmutableBitSet used =
        Scalars.columns(new Grouping(all.source(), all.keys(), calls).arguments())
            .union(aggregate.getGroupSet());
    Select source = Select.merged(prune(aggregate.getInput(), used));
    List<Grouping.Call> moved = new ArrayList<>();
    for (Grouping.Call call : calls) {
      moved.add(
          call.map(it -> Scalars.substitute(it, at -> source.outputs().get(used.indexOf(at)))));
    }
    RelNode pruned = new Grouping(source, source.outputs().subList(0, keys), moved).toRel();
    return narrow(pruned, needed.union(aggregate.getGroupSet()), needed);
  }

  private RelNode pruneSort(Sort sort, ImmutableBitSet needed) {
    ImmutableBitSet sorted = ImmutableBitSet.of(sort.getCollation().getKeys());
    boolean cuts = sort.fetch != null || sort.offset != null;
    ImmutableBitSet used =
        cuts ? Ties.deciding(sort.getInput(), sorted, needed) : needed.union(sorted);
    List<RelFieldCollation> keys =
        sort.getCollation().getFieldCollations().stream()
            .map(key -> key.withFieldIndex(used.indexOf(key.getFieldIndex())))
            .toList();
    Long offset = Rels.countOf(sort.offset);
    RelNode pruned =
        Rels.sort(
            prune(sort.getInput(), used),
            keys,
            offset == null ? 0 : offset,
            Rels.countOf(sort.fetch));
    return narrow(pruned, used, needed);
  }

  /** Of a node that has some of the original columns, those that are needed. */
  public static RelNode narrow(RelNode node, ImmutableBitSet present, ImmutableBitSet needed) {
    if (present.equals(needed)) {
      return node;
    }
    List<RexNode> outputs =
        needed.asList().stream().map(at -> Rexes.column(node, present.indexOf(at))).toList();
    return Select.from(node).withOutputs(outputs).merged().toRel();
  }

  private static <T> List<T> pick(List<T> all, ImmutableBitSet positions) {
    return positions.asList().stream().map(all::get).toList();
  }
}
