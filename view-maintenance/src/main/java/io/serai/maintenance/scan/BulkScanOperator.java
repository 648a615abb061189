package io.serai.maintenance.scan;

import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.memory.HeapShares;
import io.serai.core.table.Filter;
import io.serai.core.table.Selection;
import io.serai.maintenance.dataflow.Dataflow;
import io.serai.maintenance.dataflow.Feed;
import io.serai.maintenance.dataflow.FeedReader;
import io.serai.maintenance.operator.OperatorContext;
import io.serai.maintenance.state.StateStore;
import io.serai.sql.plan.PlanNode;
import io.serai.storage.SharedScan;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;

/**
 * Runs a {@link BulkScan}, once its inputs have given the keys that rows must have.
 *
 * <p>State: the keys of its inputs, in fixed room. Work: a bit to look up for each row that the
 * zones do not rule out, and the pipeline's for those that have their keys.
 */
public final class BulkScanOperator implements FeedReader {
  private final BulkScan plan;
  private final OperatorContext context;

  private final List<PartnerKeys> keys;

  public BulkScanOperator(BulkScan plan, OperatorContext context) {
    this.plan = plan;
    this.context = context;
    this.keys = plan.links().stream().map(link -> new PartnerKeys(plan.links().size())).toList();
  }

  @Override
  public void accept(int input, Batch rows) {
    keys.get(input).add(rows.column(plan.links().get(input).inputColumn()), rows.size());
  }

  @Override
  public void read(Feed feed) {
    Selection selection = plan.scan().selection();
    List<Filter> filters = new ArrayList<>(selection.filters());
    for (int i = 0; i < keys.size(); i++) {
      keys.get(i).takeFilter(plan.links().get(i).columnId()).ifPresent(filters::add);
    }
    SharedScan scan = feed.share(plan.scan().relation(), selection.withFilters(filters));
    new Team(new Chunks(plan.pipeline(), Objects.requireNonNull(scan)), context)
        .run(plan.anyOrder());
  }

  private record Chunks(PlanNode pipeline, SharedScan scan) implements Team.Work {
    /** Partial groups are sent on at this size, so they are never a second copy of the whole. */
    private static final long MAX_PARTIAL_BYTES = HeapShares.part(32, 16 << 20);

    @Override
    public boolean isTaken() {
      return scan.isTaken();
    }

    @Override
    public void takeSome(BatchSink sink, StateStore state, Runnable checkIn, Runnable between) {
      BooleanSupplier goesOn =
          () -> {
            between.run();
            return !sink.isSatisfied() && state.bytes() < MAX_PARTIAL_BYTES;
          };
      Dataflow.runOnce(
          pipeline,
          (relation, selection, rows) -> scan.send(rows, goesOn),
          sink,
          (nanos, rows) -> checkIn.run(),
          state);
    }
  }
}
