package io.serai.sql.planner.subquery;

import io.serai.sql.algebra.Rels;
import io.serai.sql.algebra.Separable;
import io.serai.sql.planner.rel.MatchJoin;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Scalars;
import java.util.List;
import org.apache.calcite.rel.RelNode;

/**
 * A {@link Separable} operator f says itself how it keeps the outer values apart. If it has rows
 * for no input, as ROLLUP does, the values without input get those.
 *
 * <pre>D ⧑ f(Q) = f[d](D ⧑ Q) ∪ (D ▷[d] (D ⧑ Q)) × f(∅)</pre>
 */
public final class DomainOperatorRule extends DomainRule<Separable> {
  public DomainOperatorRule() {
    super(Separable.class);
  }

  @Override
  RelNode push(DomainJoin join, Separable operator) {
    RelNode query = join.query();
    List<RelNode> inputs = query.getInputs().stream().map(join::with).toList();
    RelNode separate = operator.separately(inputs, join.width());
    if (!operator.hasRowsForNoInput()) {
      return separate;
    }
    RelNode without =
        new MatchJoin(
            MatchJoin.Kind.ANTI, join.domain(), inputs.get(0), join.same(0, join.width()));
    RelNode ofNothing =
        query.copy(query.getTraitSet(), List.of(Select.emptyLike(query.getInput(0))));
    return Rels.union(List.of(separate, Rels.join(without, ofNothing, Scalars.TRUE)));
  }
}
