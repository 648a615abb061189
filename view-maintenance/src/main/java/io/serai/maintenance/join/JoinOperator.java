package io.serai.maintenance.join;

import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.type.Type;
import io.serai.maintenance.operator.Operator;
import io.serai.maintenance.operator.OperatorContext;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.plan.Term;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An inner join of any number of inputs.
 *
 * <pre>
 * Δ(R₁ ⋈ … ⋈ Rₙ) = R₁ ⋈ … ⋈ ΔRᵢ ⋈ … ⋈ Rₙ      for a change of Rᵢ alone
 * </pre>
 *
 * <p>Each batch is such a change: it is joined with the other inputs as they stand, and only then
 * enters the indexes on its own input. In whatever order batches come, the terms add up to the
 * change of the whole.
 *
 * <p>State: none but those shared {@link Index}es; no intermediate result is stored. Work for each
 * changed row: one lookup for each row that reaches each probe of its input's {@link Term}.
 */
public final class JoinOperator implements Operator {
  private final PlanNode.Join plan;
  private final Indexes indexes;
  private final OperatorContext context;
  private final @Nullable BatchSink[] terms;

  public JoinOperator(PlanNode.Join plan, Indexes indexes, OperatorContext context) {
    this.plan = plan;
    this.indexes = indexes;
    this.context = context;
    this.terms = new BatchSink[plan.inputs().size()];
  }

  @Override
  public void accept(int input, Batch changes) {
    for (Term.Probe probe : plan.terms().get(input).probes()) {
      if (indexes.on(probe.input(), probe.indexKey()).isEmpty()) {
        return;
      }
    }
    BatchSink term = terms[input];
    if (term == null) {
      term = build(input);
      terms[input] = term;
    }
    term.accept(changes);
  }

  /** A term is built when it is first needed: a query that runs once needs only its last. */
  private BatchSink build(int input) {
    List<Term.Probe> probes = plan.terms().get(input).probes();
    List<List<Type>> rowTypes = new ArrayList<>();
    List<Type> running = plan.inputs().get(input).types();
    for (Term.Probe probe : probes) {
      List<Type> both = new ArrayList<>(running);
      both.addAll(plan.inputs().get(probe.input()).types());
      rowTypes.add(both);
      running = probe.keep().stream().map(both::get).toList();
    }
    BatchSink next = context.output();
    for (int i = probes.size() - 1; i >= 0; i--) {
      next = new Lookup(probes.get(i), rowTypes.get(i), indexes, context, next, null);
    }
    return next;
  }
}
