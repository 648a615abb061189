package io.serai.sql.planner.answer;

import com.google.common.math.LongMath;
import io.serai.sql.algebra.Rels;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.rel.Select;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * A view of the first rows in an order has any shorter stretch of them, once it is sorted again.
 *
 * <pre>rows[i, j)(R) = rows[i − m, j − m)(V)    where V = rows[m, n)(R), m ≤ i and j ≤ n</pre>
 */
final class FirstRowsFromViewRule extends FromViewRule {
  FirstRowsFromViewRule(StoredAnswers answers) {
    super(answers);
  }

  @Override
  @Nullable Function<ViewShape, @Nullable RelNode> matcher(RelNode node) {
    Select query = Select.merged(node);
    if (!(ViewShape.below(query) instanceof Sort sort)) {
      return null;
    }
    Leaf input = Leaf.of(sort.getInput());
    return view -> input.equals(view.sorted()) ? from(view, query, sort) : null;
  }

  private static @Nullable RelNode from(ViewShape view, Select query, Sort sort) {
    Sort kept = (Sort) view.top().inputs().get(0);
    if (!view.top().conditions().isEmpty()
        || !kept.getCollation().equals(sort.getCollation())
        || start(sort) < start(kept)
        || end(sort) > end(kept)) {
      return null;
    }
    List<RelFieldCollation> keys = new ArrayList<>();
    for (RelFieldCollation key : sort.getCollation().getFieldCollations()) {
      Offer.Stored stored = view.rows().find(Rexes.column(sort, key.getFieldIndex()));
      if (stored == null) {
        return null;
      }
      keys.add(key.withFieldIndex(stored.column()));
    }
    Substitution rows = Substitution.of(view, view.rows(), Alignment.same(query));
    List<RexNode> outputs = rows == null ? null : rows.derive(query.outputs(), false);
    if (rows == null || outputs == null) {
      return null;
    }
    RelNode first =
        Rels.sort(
            view.scan(sort.getCluster()),
            keys,
            start(sort) - start(kept),
            Rels.countOf(sort.fetch));
    return new Select(List.of(first), rows.conditions(), outputs).toRel();
  }

  private static long start(Sort sort) {
    return Objects.requireNonNullElse(Rels.countOf(sort.offset), 0L);
  }

  private static long end(Sort sort) {
    return LongMath.saturatedAdd(
        start(sort), Objects.requireNonNullElse(Rels.countOf(sort.fetch), Long.MAX_VALUE));
  }
}
