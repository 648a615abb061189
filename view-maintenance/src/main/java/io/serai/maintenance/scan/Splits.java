package io.serai.maintenance.scan;

import io.serai.core.type.Type;
import io.serai.maintenance.state.StateStore;
import io.serai.sql.function.Constants;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.plan.SearchKey;
import io.serai.sql.plan.Term;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.IntUnaryOperator;
import java.util.function.ToLongFunction;

/** Turns those operators of a query into {@link Split}s whose state might not fit the heap. */
final class Splits {
  /** A generous guess. A wrong one costs little, since a split decides by what it is given. */
  private static final long ROW_BYTES = 64;

  private final StateStore state;
  private final ToLongFunction<PlanNode.Scan> tableRows;
  private final IdentityHashMap<PlanNode, Long> largestTables = new IdentityHashMap<>();
  private final IdentityHashMap<PlanNode, Boolean> removing = new IdentityHashMap<>();

  Splits(StateStore state, ToLongFunction<PlanNode.Scan> tableRows) {
    this.state = state;
    this.tableRows = tableRows;
  }

  /** A plan with the same rows as the node, over the same inputs. */
  PlanNode of(PlanNode node, boolean anyOrder) {
    if (node instanceof PlanNode.Join join && join.inputs().size() > 2) {
      return inPairs(join, anyOrder);
    }
    if (node.inputs().isEmpty() || !isLarge(node.inputs().get(0)) || anyRemoves(node.inputs())) {
      return node;
    }
    return Objects.requireNonNullElse(Split.of(node, anyOrder), node);
  }

  /** Each lookup of a join has its own key, and so becomes a join of two inputs. */
  private PlanNode inPairs(PlanNode.Join join, boolean anyOrder) {
    int last = join.inputs().size() - 1;
    List<Term.Probe> probes = join.terms().get(last).probes();
    if (join.inputs().stream().limit(last).noneMatch(this::isLarge)
        || probes.stream().anyMatch(probe -> !probe.indexKey().bounds().isEmpty())) {
      return join;
    }
    PlanNode running = join.inputs().get(last);
    for (Term.Probe probe : probes) {
      running = of(pair(join.inputs().get(probe.input()), running, probe), anyOrder);
    }
    return running;
  }

  private static PlanNode pair(PlanNode indexed, PlanNode running, Term.Probe probe) {
    List<Type> both = new ArrayList<>(running.types());
    both.addAll(indexed.types());
    List<SearchKey.Part> parts = new ArrayList<>();
    for (SearchKey.Part part : probe.indexKey().parts()) {
      parts.add(new SearchKey.Part(probe.key().get(parts.size()), part.test()));
    }
    int shift = indexed.types().size();
    IntUnaryOperator swapped = position -> (position + shift) % both.size();
    Term.Probe back =
        new Term.Probe(
            1,
            new SearchKey(parts),
            probe.indexKey().positions(),
            probe.conditions().stream().map(it -> Constants.moved(it, swapped)).toList(),
            probe.keep().stream().map(swapped::applyAsInt).toList());
    Term.Probe forth =
        new Term.Probe(0, probe.indexKey(), probe.key(), probe.conditions(), probe.keep());
    return new PlanNode.Join(
        List.of(indexed, running),
        List.of(new Term(List.of(back)), new Term(List.of(forth))),
        probe.keep().stream().map(both::get).toList());
  }

  private boolean isLarge(PlanNode node) {
    return state.wouldSpill(ROW_BYTES * largestTable(node));
  }

  /** The rows of the largest table that a node's rows come from. */
  private long largestTable(PlanNode node) {
    if (node instanceof BulkScan bulk) {
      return largestTable(bulk.scan());
    }
    Long rows = largestTables.get(node);
    if (rows == null) {
      rows =
          node instanceof PlanNode.Scan scan
              ? tableRows.applyAsLong(scan)
              : node.inputs().stream().mapToLong(this::largestTable).max().orElse(0);
      largestTables.put(node, rows);
    }
    return rows;
  }

  private boolean anyRemoves(List<PlanNode> nodes) {
    return nodes.stream().anyMatch(this::removesRows);
  }

  private boolean removesRows(PlanNode node) {
    Boolean removes = removing.get(node);
    if (removes == null) {
      removes = node.mayRemoveRows(anyRemoves(node.inputs()));
      removing.put(node, removes);
    }
    return removes;
  }
}
