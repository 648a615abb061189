package io.serai.sql.planner.subquery;

import io.serai.core.type.Type;
import io.serai.sql.algebra.Rels;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.algebra.Subquery;
import io.serai.sql.planner.rel.MatchJoin;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;

/**
 * EXISTS is the mark of a mark join.
 *
 * <pre>π[f(EXISTS Q)](R) = π[f(mark)](R ⧑mark Q)</pre>
 */
public final class ExistsRule extends SubqueryRule {
  public ExistsRule() {
    super(Subquery.Form.EXISTS);
  }

  /** The query without what has no bearing on whether it has a row. */
  static RelNode bare(RelNode query) {
    boolean isIdle =
        query instanceof Project
            || (query instanceof Aggregate aggregate && aggregate.getGroupCount() > 0)
            || (query instanceof Sort sort
                && sort.offset == null
                && !Long.valueOf(0).equals(Rels.countOf(sort.fetch)));
    return isIdle ? bare(query.getInput(0)) : query;
  }

  @Override
  Replacement replace(RelNode query) {
    return new Replacement(MatchJoin.Kind.MARK, bare(query), Rexes.column(0, Type.BOOLEAN));
  }
}
