package io.serai.sql.planner.index;

import com.google.common.math.LongMath;
import io.serai.core.table.IndexKey;
import io.serai.sql.algebra.Rels;
import io.serai.sql.planner.rel.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Sort;
import org.jspecify.annotations.Nullable;

/**
 * ORDER BY with LIMIT needs only the rows that come first in an index of that order.
 *
 * <pre>top[n](σ(R)) = top[n](σ(P))    for any start P of the index in which n rows meet σ</pre>
 *
 * <p>The sort stays, for a transaction's own rows and for the keys that the index lacks.
 */
public final class IndexOrderRule extends Rule<Sort> {
  private final AccessPaths paths;

  public IndexOrderRule(AccessPaths paths) {
    super(Sort.class);
    this.paths = paths;
  }

  @Override
  protected @Nullable RelNode rewrite(Sort sort) {
    Long limit = Rels.countOf(sort.fetch);
    ScanFacts facts = limit == null ? null : ScanFacts.of(sort.getInput());
    if (limit == null || facts == null) {
      return null;
    }
    List<IndexKey> order = new ArrayList<>();
    for (RelFieldCollation key : sort.getCollation().getFieldCollations()) {
      order.add(
          new IndexKey(
              facts.columnIdOf(key.getFieldIndex()),
              key.getDirection().isDescending(),
              key.nullDirection == RelFieldCollation.NullDirection.FIRST));
    }
    long offset = Objects.requireNonNullElse(Rels.countOf(sort.offset), 0L);
    AccessPath path = paths.bestWalk(facts, order, LongMath.saturatedAdd(offset, limit));
    return path == null
        ? null
        : sort.copy(sort.getTraitSet(), List.of(IndexAccess.of(facts, path)));
  }
}
