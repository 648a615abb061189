package io.serai.sql.planner.answer;

import io.serai.catalog.Attribute;
import io.serai.catalog.View;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.RelationScan;
import io.serai.sql.algebra.Rels;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.algebra.StoredTable;
import io.serai.sql.planner.rel.Grouping;
import io.serai.sql.planner.rel.Grouping.Call;
import io.serai.sql.planner.rel.Nodes;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Keys;
import io.serai.sql.planner.scalar.Scalars;
import java.util.List;
import java.util.Set;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * What a materialized view holds, in the form that queries are matched against. It never changes,
 * and none of its nodes enters a query's plan, so sessions share it.
 */
public final class ViewShape {
  private final StoredTable table;
  private final Select top;
  private final Offer rows;
  private final @Nullable Groups groups;
  private final @Nullable Leaf sorted;
  private final @Nullable StarShape star;

  /**
   * The view seen through the aggregate at its top.
   *
   * @param source the rows that are grouped, with what the view stores of their keys
   * @param keys like the calls, as the source writes expressions
   */
  record Groups(Offer source, List<RexNode> keys, List<Call> calls) {}

  private ViewShape(View view, Select top) {
    this.table =
        new StoredTable(
            view.id(),
            view.kind() + " " + view.qualifiedName(),
            view.layout(),
            view.columns().stream().map(Attribute::name).toList(),
            Set.of());
    this.top = top;
    this.star = view.isStartable() ? StarShape.of(view, table, top) : null;
    this.rows = new Offer(top);
    for (int column = 0; column < width(); column++) {
      rows.add(top.outputs().get(column), new Offer.Stored(column, false));
    }
    this.groups = below(top) instanceof Aggregate aggregate ? groups(Grouping.of(aggregate)) : null;
    this.sorted = below(top) instanceof Sort sort ? Leaf.of(sort.getInput()) : null;
  }

  /**
   * Null if a query of the same text could tell the order in which the view met its rows.
   *
   * @param simple the view's query, simplified as far as a query is when it is matched
   */
  public static @Nullable ViewShape of(View view, RelNode simple) {
    Select top = Select.merged(simple);
    while (below(top) instanceof Sort sort && sort.fetch == null && sort.offset == null) {
      top = new Select(List.of(sort.getInput()), top.conditions(), top.outputs()).merged();
    }
    for (RelNode input : top.inputs()) {
      if (Nodes.all(input).stream().anyMatch(ViewShape::showsOrder)) {
        return null;
      }
    }
    return new ViewShape(view, top);
  }

  public long id() {
    return table.id();
  }

  /** The only input of a select, or null. */
  static @Nullable RelNode below(Select select) {
    return select.inputs().size() == 1 ? select.inputs().get(0) : null;
  }

  /** The view's last filter and projection. */
  Select top() {
    return top;
  }

  Offer rows() {
    return rows;
  }

  @Nullable Groups groups() {
    return groups;
  }

  /** What the view keeps the first rows of, if it ends in a LIMIT. */
  @Nullable Leaf sorted() {
    return sorted;
  }

  /** Null unless it is a Startable. */
  @Nullable StarShape star() {
    return star;
  }

  int width() {
    return top.outputs().size();
  }

  RexNode column(int position) {
    return Rexes.column(position, table.layout().types().get(position));
  }

  RelNode scan(RelOptCluster cluster) {
    return new RelationScan(cluster, table);
  }

  private Groups groups(Grouping grouping) {
    Offer source = new Offer(grouping.source());
    List<RexNode> keys = grouping.keys();
    for (int column = 0; column < width(); column++) {
      RexNode output = top.outputs().get(column);
      ImmutableBitSet read = Scalars.columns(output);
      if (read.length() > keys.size()) {
        continue;
      }
      boolean hasVariants =
          read.asList().stream().map(keys::get).map(RelTypes::typeOf).anyMatch(Keys::hasVariants);
      if (!hasVariants || Offer.unlabelled(output) instanceof RexInputRef) {
        source.add(Scalars.substitute(output, keys::get), new Offer.Stored(column, hasVariants));
      }
    }
    return new Groups(
        source,
        keys.stream().map(source::canonical).toList(),
        grouping.calls().stream().map(call -> call.map(source::canonical)).toList());
  }

  /** A view keeps no order between its operators, where a query may. */
  private static boolean showsOrder(RelNode node) {
    boolean isJoin = node.getInputs().size() > 1 && !(node instanceof Union);
    return !isJoin
        && Select.of(node) == null
        && node.getInputs().stream()
            .anyMatch(
                input ->
                    below(Select.merged(input)) instanceof Sort sort
                        && !Long.valueOf(1).equals(Rels.countOf(sort.fetch)));
  }
}
