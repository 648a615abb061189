package io.serai.cluster.plan;

import io.serai.sql.plan.PlanNode;
import io.serai.sql.plan.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The columns of a join that its lookups make equal. Each set of them is one <i>variable</i>. */
final class EqualColumns {
  /** By input, the variable of each column. */
  private final List<List<Integer>> inputs = new ArrayList<>();

  private List<Integer> outputs = new ArrayList<>();

  EqualColumns(PlanNode.Join join) {
    int next = 0;
    for (PlanNode input : join.inputs()) {
      int width = input.types().size();
      inputs.add(new ArrayList<>(IntStream.range(next, next + width).boxed().toList()));
      next += width;
    }
    for (int start = 0; start < inputs.size(); start++) {
      outputs = new ArrayList<>(inputs.get(start));
      join.terms().get(start).probes().forEach(this::follow);
    }
  }

  List<Integer> ofInput(int input) {
    return inputs.get(input);
  }

  int ofOutput(int position) {
    return outputs.get(position);
  }

  /** Meanwhile, {@link #outputs} is the term's running row. */
  private void follow(Term.Probe probe) {
    List<Integer> matched = inputs.get(probe.input());
    for (int part = 0; part < probe.indexKey().equalities().size(); part++) {
      merge(
          outputs.get(probe.key().get(part)),
          matched.get(probe.indexKey().parts().get(part).position()));
    }
    outputs.addAll(matched);
    outputs = new ArrayList<>(probe.keep().stream().map(outputs::get).toList());
  }

  private void merge(int kept, int gone) {
    inputs.forEach(variables -> variables.replaceAll(it -> it == gone ? kept : it));
    outputs.replaceAll(it -> it == gone ? kept : it);
  }
}
