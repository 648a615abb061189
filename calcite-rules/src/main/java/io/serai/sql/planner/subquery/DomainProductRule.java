package io.serai.sql.planner.subquery;

import io.serai.sql.algebra.Rels;
import io.serai.sql.planner.rel.Rule;
import io.serai.sql.planner.scalar.Scalars;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/**
 * A query that reads no outer value is the same for all of them.
 *
 * <pre>D ⧑ Q = D × Q</pre>
 */
public final class DomainProductRule extends Rule<DomainJoin> {
  public DomainProductRule() {
    super(DomainJoin.class);
  }

  @Override
  protected @Nullable RelNode rewrite(DomainJoin join) {
    return OuterValues.of(join.query()).isEmpty()
        ? Rels.join(join.domain(), join.query(), Scalars.TRUE)
        : null;
  }
}
