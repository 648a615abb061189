package io.serai.sql.planner.subquery;

import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Filters, projections and inner joins read the outer values from the domain's columns.
 *
 * <pre>
 * D ⧑ π[f](σ[p](Q × S))  = π[d, f](σ[p]((D ⧑ Q) × S))            if S reads no outer value
 * D ⧑ π[f](σ[p](Q × Q′)) = π[d, f](σ[p]((D ⧑ Q) ⋈[d] (D ⧑ Q′)))
 * </pre>
 */
public final class DomainSelectRule extends DomainRule<RelNode> {
  public DomainSelectRule() {
    super(RelNode.class);
  }

  /** A query as one select, with some of its inputs replaced by what they are made of. */
  static Select flattened(RelNode query, Predicate<RelNode> isOpened) {
    Select select = Select.merged(query);
    int input = 0;
    while (input < select.inputs().size()) {
      RelNode node = select.inputs().get(input);
      Select inner = isOpened.test(node) ? Select.of(node) : null;
      Select inlined = inner == null ? null : select.inline(input, inner);
      if (inlined == null) {
        input++;
      } else {
        select = inlined;
      }
    }
    return select;
  }

  @Override
  @Nullable RelNode push(DomainJoin join, RelNode query) {
    Select own = Select.of(query);
    if (own == null) {
      return null;
    }
    Select flat = flattened(query, join::isNeededBy);
    Select select = flat.inputs().equals(List.of(query)) ? own : flat;
    List<RelNode> inputs = new ArrayList<>();
    List<Integer> domains = new ArrayList<>();
    List<Integer> positions = new ArrayList<>();
    int end = 0;
    for (RelNode input : select.inputs()) {
      boolean isDependent = join.isNeededBy(input);
      inputs.add(isDependent ? join.with(input) : input);
      if (isDependent) {
        domains.add(end);
        end += join.width();
      }
      for (int i = 0; i < input.getRowType().getFieldCount(); i++) {
        positions.add(end++);
      }
    }
    if (domains.isEmpty()) {
      inputs.add(join.domain());
      domains.add(end);
    }
    int domain = domains.get(0);
    positions.addAll(0, IntStream.range(domain, domain + join.width()).boxed().toList());

    List<RexNode> conditions = new ArrayList<>();
    domains.stream().skip(1).forEach(other -> conditions.addAll(join.same(domain, other)));
    select.conditions().forEach(it -> conditions.add(Scalars.move(join.bind(it), positions::get)));
    List<RexNode> outputs = Rexes.columns(join.domain());
    select.outputs().forEach(output -> outputs.add(join.bind(output)));
    return new Select(inputs, conditions, Scalars.move(outputs, positions::get)).toRel();
  }
}
