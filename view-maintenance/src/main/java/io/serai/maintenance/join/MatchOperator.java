package io.serai.maintenance.join;

import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.type.Type;
import io.serai.maintenance.operator.Operator;
import io.serai.maintenance.operator.OperatorContext;
import io.serai.sql.function.Constants;
import io.serai.sql.plan.Match;
import io.serai.sql.plan.SearchKey;
import io.serai.sql.plan.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An outer, semi, anti or mark join. With m(r) for whether the row r has a match:
 *
 * <pre>
 * Δ(R ⋉ S) = ΔR · m′ + R · Δm        R ▷ S = R − R ⋉ S        R ⟕ S = R ⋈ S + (R ▷ S) × NULL
 * </pre>
 *
 * <p>Pairs are sent at once, as in an inner join. Δm is sent when the other side has had its say in
 * the step, so replacing a row's only match leaves that row alone. In the first step a row's
 * verdict waits as long, so nothing is sent that the step takes back.
 *
 * <p>State, split by the key: each side once, and {@link MatchCounts} for each side whose rows are
 * shown. Work for each changed row: one lookup, and its pairs. Where the key alone decides a semi,
 * anti or mark join, there are no pairs, and the right side is only a count for each key.
 */
public final class MatchOperator implements Operator {
  private final Match plan;
  private final Indexes shared;
  private final OperatorContext context;
  private final @Nullable MatchCounts[] counts = new MatchCounts[2];
  private final @Nullable Lookup[] lookups = new Lookup[2];

  public MatchOperator(Match plan, Indexes shared, OperatorContext context) {
    this.plan = plan;
    this.shared = shared;
    this.context = context;
    for (int input = 0; input < counts.length; input++) {
      if (plan.side(input).shown() != Match.Shown.NONE) {
        counts[input] =
            plan.isDecidedByKey()
                ? new KeyCounts(plan, input, shared, context)
                : new RowCounts(plan, input, context);
      }
    }
  }

  @Override
  public void accept(int input, Batch changes) {
    MatchCounts own = counts[input];
    if (own instanceof RowCounts byRow) {
      byRow.expect(changes);
    }
    if (plan.showsPairs() || !plan.isDecidedByKey()) {
      lookup(input).accept(changes);
    }
    if (own != null) {
      own.add(changes);
    }
    if (counts[Match.other(input)] instanceof KeyCounts byKey) {
      byKey.count(changes);
    }
  }

  @Override
  public void endInput(int input) {
    MatchCounts other = counts[Match.other(input)];
    if (other != null) {
      other.settle();
    }
  }

  @Override
  public void finish() {
    for (MatchCounts side : counts) {
      if (side != null) {
        side.finish();
      }
    }
  }

  private Lookup lookup(int input) {
    Lookup lookup = lookups[input];
    if (lookup == null) {
      lookup = newLookup(input);
      lookups[input] = lookup;
    }
    return lookup;
  }

  private Lookup newLookup(int input) {
    int other = Match.other(input);
    List<Type> types = new ArrayList<>(plan.side(input).rows().types());
    int shift = input == Match.LEFT ? 0 : types.size();
    types.addAll(plan.side(other).rows().types());
    // A right row probes as the running row, and so comes first.
    IntUnaryOperator place = position -> (position + shift) % types.size();
    RowCounts own = counts[input] instanceof RowCounts byRow ? byRow : null;
    RowCounts probed = counts[other] instanceof RowCounts byRow ? byRow : null;
    SearchKey key = probed == null ? plan.side(other).key() : probed.key();
    Term.Probe probe =
        new Term.Probe(
            other,
            key,
            plan.side(input).key().positions(),
            plan.conditions().stream().map(condition -> Constants.moved(condition, place)).toList(),
            IntStream.range(0, plan.showsPairs() ? types.size() : 0).map(place).boxed().toList());
    BatchSink pairs = plan.showsPairs() ? context.output() : none -> {};
    return new Lookup(
        probe,
        types,
        probed == null ? shared : (side, itsKey) -> probed.index(),
        context,
        pairs,
        plan.isDecidedByKey() ? null : witness(own, probed));
  }

  private static Lookup.Witness witness(@Nullable RowCounts own, @Nullable RowCounts probed) {
    return (batch, row, index, entry) -> {
      if (own != null) {
        own.countForRow(row, index.weight(entry));
      }
      if (probed != null) {
        probed.countForEntry(entry, batch.weight(row));
      }
    };
  }
}
