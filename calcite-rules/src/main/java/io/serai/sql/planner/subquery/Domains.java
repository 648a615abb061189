package io.serai.sql.planner.subquery;

import io.serai.core.type.Type;
import io.serai.sql.algebra.Comparison;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.Rels;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.algebra.Separable;
import io.serai.sql.planner.rel.Constraints;
import io.serai.sql.planner.rel.MatchJoin;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Conditions;
import io.serai.sql.planner.scalar.Keys;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Makes the domain of a dependent join: the distinct outer values that its query is needed for. */
final class Domains {
  private Domains() {}

  /**
   * A query for each value of its domain.
   *
   * @param same matches the rows of the join with those values
   */
  record Keyed(DomainJoin perValue, List<RexNode> same) {}

  /** For a part of a join's query; null if it needs no domain. */
  static @Nullable Keyed of(DependentJoin join, RelNode part) {
    boolean canFail = Failures.canFail(part);
    if (OuterValues.of(part).isEmpty()) {
      return canFail && !join.reach().equals(Scalars.TRUE) ? gate(join, part) : null;
    }
    List<RexNode> arguments = new ArrayList<>(join.guardedArguments());
    RelNode query = OuterValues.rewrite(part, it -> withKeysAsArguments(it, arguments));
    ImmutableBitSet.Builder seenWhole = ImmutableBitSet.builder();
    OuterValues.expressions(query).forEach(it -> collectSeenWhole(it, seenWhole));

    List<RexNode> keys = new ArrayList<>();
    List<RexNode> values = new ArrayList<>();
    arguments.forEach(unused -> values.add(Scalars.UNKNOWN));
    ImmutableBitSet.Builder notNull = ImmutableBitSet.builder();
    for (int i : OuterValues.of(query)) {
      RexNode argument = arguments.get(i);
      Type type = RelTypes.typeOf(argument);
      RexNode key = seenWhole.get(i) ? exact(argument) : argument;
      if (isEmptyForNull(query, i) || Constraints.isNotNull(Select.from(join.rows()), argument)) {
        notNull.set(keys.size());
      }
      values.set(i, Rexes.relabel(Rexes.column(keys.size(), RelTypes.typeOf(key)), type));
      keys.add(key);
    }
    boolean isExact = canFail || Failures.canFail(keys);
    return keyed(join, query, keys, new DomainJoin.Terms(values, notNull.build(), isExact));
  }

  /** A value as mere bits, which have an equality and an order whatever its type. */
  static RexNode bits(RexNode value) {
    boolean isBytes = RelTypes.typeOf(value).kind().isVariableWidth();
    return Rexes.relabel(value, isBytes ? Type.BYTEA : Type.BIGINT);
  }

  /** The rows once each, where 1.0 is not 1.00. */
  static RelNode distinctForms(RelNode rows) {
    RelNode distinct =
        Rels.distinct(
            Rels.project(rows, Rexes.columns(rows).stream().map(Domains::exact).toList()));
    List<RexNode> outputs = new ArrayList<>();
    for (Type type : RelTypes.typesOf(rows)) {
      outputs.add(Rexes.relabel(Rexes.column(distinct, outputs.size()), type));
    }
    return Rels.project(distinct, outputs);
  }

  /** A stand-in that is equal for two values only if nothing can tell them apart. */
  private static RexNode exact(RexNode value) {
    Type type = RelTypes.typeOf(value);
    return type.hasOneForm() && type.hasOrder() ? value : bits(value);
  }

  /** A domain of one row, which is there while any row reaches the query. */
  private static Keyed gate(DependentJoin join, RelNode query) {
    DomainJoin.Terms terms = new DomainJoin.Terms(List.of(), ImmutableBitSet.of(0), true);
    return keyed(join, query, List.of(Scalars.TRUE), terms);
  }

  private static Keyed keyed(
      DependentJoin join, RelNode query, List<RexNode> keys, DomainJoin.Terms terms) {
    List<RexNode> reach = terms.isExact() ? Conditions.conjuncts(join.reach()) : List.of();
    RelNode source =
        DomainSource.of(
            join.rows(), Scalars.columns(keys).union(Scalars.columns(reach)), terms.isExact());
    RelNode domain = Rels.distinct(new Select(List.of(source), reach, keys).toRel());
    List<RexNode> same = new ArrayList<>();
    for (RexNode key : keys) {
      int column = same.size();
      same.add(terms.same(column, key, Rexes.column(join.width() + column, RelTypes.typeOf(key))));
    }
    return new Keyed(new DomainJoin(domain, query, terms), same);
  }

  /**
   * Makes the outer side of each equality an argument of its own, under a type that also holds the
   * other side's values. That side can then stand in for it.
   */
  private static RexNode withKeysAsArguments(RexNode expression, List<RexNode> arguments) {
    List<RexNode> sides = new ArrayList<>(Scalars.operands(expression));
    for (int side = 0; side < 2 && expression.isA(SqlKind.EQUALS); side++) {
      RexNode outer = sides.get(side);
      Type type = commonType(RelTypes.typeOf(outer), RelTypes.typeOf(sides.get(1 - side)));
      if (type != null
          && OuterValues.isOuter(outer)
          && !Occurrence.isIn(outer)
          && !Failures.canFail(outer)
          && OuterValues.of(sides.get(1 - side)).isEmpty()) {
        RexNode argument = Scalars.relabel(OuterValues.replace(outer, arguments::get), type);
        sides.set(side, OuterValues.pass(argument, arguments));
        return Scalars.withOperands(expression, sides);
      }
    }
    return Scalars.mapOperands(expression, operand -> withKeysAsArguments(operand, arguments));
  }

  /** A type that both sides of an equality can be labelled with; null if none is known. */
  static @Nullable Type commonType(Type a, Type b) {
    if (a.equals(b)) {
      return a;
    }
    return a.members().isEmpty() ? Keys.commonType(List.of(a, b)) : null;
  }

  /** The outer values of which more is used than how they compare. */
  private static void collectSeenWhole(RexNode expression, ImmutableBitSet.Builder found) {
    if (expression instanceof RexDynamicParam value) {
      found.set(value.getIndex());
    }
    boolean compares = Comparison.of(expression.getKind()) != null;
    for (RexNode operand : Scalars.operands(expression)) {
      if (!(compares && operand instanceof RexDynamicParam)) {
        collectSeenWhole(operand, found);
      }
    }
  }

  /** Whether a query is known to have no rows if an outer value is NULL. */
  private static boolean isEmptyForNull(RelNode query, int value) {
    Predicate<RelNode> isEmpty = input -> isEmptyForNull(input, value);
    Select select = Select.of(query);
    if (select != null) {
      return select.conditions().stream()
              .filter(condition -> Comparison.of(condition.getKind()) != null)
              .flatMap(comparison -> Scalars.operands(comparison).stream())
              .anyMatch(side -> side instanceof RexDynamicParam it && it.getIndex() == value)
          || select.inputs().stream().anyMatch(isEmpty);
    }
    if (query instanceof MatchJoin join && join.kind() != MatchJoin.Kind.FULL) {
      return isEmpty.test(join.left());
    }
    boolean needsRows =
        query instanceof SetOp
            || query instanceof Sort
            || (query instanceof Aggregate && !OneRow.isSource(query))
            || (query instanceof Separable own && !own.hasRowsForNoInput());
    return needsRows && query.getInputs().stream().allMatch(isEmpty);
  }
}
