package io.serai.sql.bind;

import io.serai.core.error.SqlState;
import io.serai.core.type.Type;
import io.serai.sql.algebra.Rels;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.plan.Expr;
import io.serai.sql.planner.rel.MatchJoin;
import io.serai.sql.planner.scalar.Conditions;
import io.serai.sql.syntax.FromItem;
import io.serai.sql.syntax.FromItem.JoinType;
import io.serai.sql.syntax.Name;
import io.serai.sql.syntax.Span;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Joins two bound items. Stored text gets an ON in place of USING or NATURAL.
 *
 * @param offset where the left item's columns start in the FROM clause
 */
record Joins(Context context, Scope outer, From left, From right, int offset) {

  static From cross(From left, From right) {
    return joined(left, right, JoinType.INNER, Rexes.and(List.of()), List.of());
  }

  From bind(FromItem.Join join) {
    From product = cross(left, right);
    ExpressionBinder binder = new ExpressionBinder(context, product.scope(outer), Clause.JOIN);
    if (join.condition() instanceof FromItem.On on) {
      Expr condition = binder.condition(on.condition(), "JOIN/ON");
      return joined(
          left, right, join.type(), binder.placeholders().lower(condition, offset), List.of());
    }
    if (join.condition() instanceof FromItem.Using using) {
      List<Name> names = using.columns().stream().map(this::today).toList();
      return using(binder, join.type(), names, using.alias(), using.span(), "ON ");
    }
    if (join.condition() instanceof FromItem.Natural natural) {
      Set<String> offered =
          right.columns().all().stream().map(Field::name).collect(Collectors.toSet());
      List<Name> common =
          left.columns().all().stream()
              .filter(field -> offered.contains(field.name()))
              .map(field -> new Name(field.name(), join.position()))
              .toList();
      context.spelling().replace(natural.keyword(), () -> "");
      return using(
          binder, join.type(), common, null, new Span(natural.end(), natural.end()), " ON ");
    }
    return product;
  }

  /** The rows of a join on the equality of some columns that both sides have. */
  RelNode onEqual(JoinType type, List<Name> names) {
    ExpressionBinder binder =
        new ExpressionBinder(context, cross(left, right).scope(outer), Clause.JOIN);
    List<RexNode> equalities = names.stream().map(name -> equality(binder, name)).toList();
    return node(left.node(), right.node(), type, Rexes.and(equalities));
  }

  /** An old name stands for the new one, if the column has been renamed alike on both sides. */
  private Name today(Name name) {
    List<String> renamed = newNames(left, name);
    return renamed.size() == 1 && renamed.equals(newNames(right, name))
        ? new Name(renamed.get(0), name.position())
        : name;
  }

  private static List<String> newNames(From from, Name name) {
    return from.columns().named(name.text()).isEmpty()
        ? from.columns().formerlyNamed(name.text()).stream().map(Field::name).toList()
        : List.of();
  }

  private RexNode equality(ExpressionBinder binder, Name name) {
    Expr equal = binder.coercions().call("=", pair(binder, name), name.position());
    return binder.placeholders().lower(equal, offset);
  }

  private List<Operand> pair(ExpressionBinder binder, Name name) {
    return List.of(
        binder.read(only(left, "left", name), name.position()),
        binder.read(only(right, "right", name), name.position()));
  }

  private From using(
      ExpressionBinder binder,
      JoinType joinType,
      List<Name> names,
      @Nullable Name alias,
      Span span,
      String keyword) {
    Set<String> seen = new HashSet<>();
    List<Field> merged = new ArrayList<>();
    List<RexNode> equalities = new ArrayList<>();
    List<String> spelled = new ArrayList<>();
    for (Name name : names) {
      Field a = only(left, "left", name);
      Field b = only(right, "right", name);
      if (!seen.add(name.text())) {
        throw SqlState.DUPLICATE_COLUMN
            .error("column name \"" + name + "\" appears more than once in USING clause")
            .at(name.position());
      }
      Type type = binder.coercions().commonType("JOIN/USING", pair(binder, name));
      merged.add(merged(joinType, a, b, type));
      equalities.add(equality(binder, name));
      spelled.add(a.sql() + " = " + b.sql());
    }
    context
        .spelling()
        .replace(
            span, () -> keyword + (spelled.isEmpty() ? "true" : String.join(" AND ", spelled)));
    From joined = joined(left, right, joinType, Rexes.and(equalities), merged);
    if (alias == null) {
      return joined;
    }
    Range own = Range.aliased(alias, new Columns.Listed(merged, false));
    return new From(joined.node(), Range.together(joined.ranges(), List.of(own)), joined.columns());
  }

  private static Field merged(JoinType joinType, Field a, Field b, Type type) {
    return switch (joinType) {
      // As PostgreSQL does, this takes the side that needs no cast.
      case INNER -> !a.type().equals(type) && b.type().equals(type) ? b : a.as(type);
      case LEFT -> a.as(type);
      case RIGHT -> b.as(type);
      case FULL -> Field.merging(a, b, type);
    };
  }

  private static RelNode node(RelNode left, RelNode right, JoinType type, RexNode condition) {
    List<RexNode> conditions = Conditions.conjuncts(condition);
    return switch (type) {
      case INNER -> Rels.join(left, right, condition);
      case LEFT -> new MatchJoin(MatchJoin.Kind.LEFT, left, right, conditions);
      case RIGHT -> MatchJoin.right(left, right, conditions);
      case FULL -> new MatchJoin(MatchJoin.Kind.FULL, left, right, conditions);
    };
  }

  private static From joined(
      From left, From right, JoinType type, RexNode condition, List<Field> merged) {
    return new From(
        node(left.node(), right.node(), type, condition),
        Range.together(left.ranges(), right.ranges()),
        new Columns.Joined(left.columns(), right.columns(), new Columns.Listed(merged, false)));
  }

  private static Field only(From from, String side, Name name) {
    List<Field> found = from.columns().named(name.text());
    if (found.isEmpty()) {
      throw SqlState.UNDEFINED_COLUMN
          .error(
              "column \"%s\" specified in USING clause does not exist in %s table"
                  .formatted(name, side))
          .at(name.position());
    }
    if (found.size() > 1) {
      throw SqlState.AMBIGUOUS_COLUMN
          .error(
              "common column name \"%s\" appears more than once in %s table".formatted(name, side))
          .at(name.position());
    }
    return found.get(0);
  }
}
