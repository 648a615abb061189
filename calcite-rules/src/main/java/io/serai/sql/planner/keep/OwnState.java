package io.serai.sql.planner.keep;

import io.serai.core.remote.Keep;
import io.serai.core.type.Type;
import io.serai.sql.algebra.RelationScan;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.plan.Clock;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.planner.Keeping;
import io.serai.sql.planner.pushdown.ColumnPruner;
import io.serai.sql.planner.recursion.WorkingTable;
import io.serai.sql.planner.rel.Grouping;
import io.serai.sql.planner.rel.Grouping.Call;
import io.serai.sql.planner.rel.Nodes;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Scalars;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rex.RexNode;

/** Makes the kept tables of a view that asks its sources for what it does not store. */
public final class OwnState {
  private final Keeping keeping;
  private final Inputs inputs;

  /** Plans the input of a kept table. */
  public interface Inputs {
    /** To be run, with what it keeps in turn. */
    RelNode plan(RelNode input, OwnState state);

    /** In one way whatever the statistics, which tells it from other inputs. */
    PlanNode identify(RelNode input);
  }

  public OwnState(Keeping keeping, Inputs inputs) {
    this.keeping = keeping;
    this.inputs = inputs;
  }

  /** Whether an aggregate's state is no more than its sums and counts. */
  static boolean addsUp(Aggregate aggregate) {
    return Grouping.of(aggregate).calls().stream().allMatch(Addends::addsUp);
  }

  /** Whether a scan is one that only the input of a kept table may have. */
  static boolean isOutside(RelNode node) {
    return node instanceof KeptScan kept
        ? kept.table().keep() == Keep.AUXILIARY
        : node instanceof RelationScan scan && scan.stored().id() != Clock.RELATION;
  }

  /** Whether a node can be kept, and there is anything in it to keep. */
  static boolean mayKeep(RelNode node) {
    return Nodes.all(node).stream().anyMatch(OwnState::isOutside) && !WorkingTable.isReadBy(node);
  }

  /** A node's rows, read from a table that keeps them. */
  RelNode rows(RelNode node) {
    List<RexNode> columns = Rexes.columns(node);
    KeptScan kept = keep(new Contents(Select.from(node), columns, List.of()));
    return Select.from(kept).withOutputs(columns).toRel();
  }

  /** Groups that have only sums and counts, read from a table that keeps their totals. */
  RelNode totals(Grouping sums) {
    Grouping grouping = Addends.exactly(sums);
    Set<RexNode> addends = new LinkedHashSet<>();
    grouping.calls().stream().filter(Addends::isSum).forEach(it -> addends.add(addend(it)));
    Set<RexNode> values = new LinkedHashSet<>(grouping.keys());
    for (Call call : grouping.calls()) {
      if (!Addends.isSum(call)
          && !Addends.countsAll(call, grouping.source())
          && Addends.sumOf(call, grouping).isEmpty()) {
        values.add(Rexes.isNull(call.operand()));
      }
    }
    Contents contents = new Contents(grouping.source(), List.copyOf(values), List.copyOf(addends));
    Grouping.Builder totals =
        new Grouping.Builder(
            Select.from(keep(contents)), grouping.keys().stream().map(contents::value).toList());
    return totals.build(call -> total(call, grouping, contents, totals), grouping.calls());
  }

  private KeptScan keep(Contents contents) {
    RelNode input = ColumnPruner.prune(contents.input());
    long id =
        Fingerprint.id(
            Keep.NOTHING, keeping.view(), contents.addends().size(), inputs.identify(input));
    return KeptScan.own(id, contents, inputs.plan(input, this), keeping);
  }

  private static RexNode total(
      Call call, Grouping grouping, Contents contents, Grouping.Builder totals) {
    if (Addends.isSum(call)) {
      return Scalars.cast(Addends.total(totals, call, contents.sum(addend(call))), call.type());
    }
    if (Addends.countsAll(call, grouping.source())) {
      return contents.hasTotals()
          ? totals.total(call, contents.count())
          : totals.add(Call.COUNT_ROWS);
    }
    RexNode isNull =
        Addends.sumOf(call, grouping)
            .map(sum -> Rexes.isNull(contents.sum(addend(sum))))
            .orElseGet(() -> contents.value(Rexes.isNull(call.operand())));
    return totals.total(call, Addends.counted(isNull, contents.count()));
  }

  /** A join can make a sum of integers overflow, which must happen above what is stored. */
  private static RexNode addend(Call sum) {
    return Addends.widened(sum.operand(), Type.NUMERIC);
  }
}
