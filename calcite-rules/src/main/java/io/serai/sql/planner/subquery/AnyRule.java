package io.serai.sql.planner.subquery;

import io.serai.sql.algebra.Comparison;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.algebra.Subquery;
import io.serai.sql.planner.rel.Constraints;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.rel.SelectRule;
import io.serai.sql.planner.scalar.Conditions;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/**
 * IN, ANY and ALL are tests of existence.
 *
 * <pre>
 * x θ ANY Q = EXISTS σ[x θ y](Q) OR ((EXISTS σ[y IS NULL](Q) OR EXISTS σ[x IS NULL](Q)) AND NULL)
 * </pre>
 *
 * <p>Each case is a join by key, so a row of Q touches only the rows whose answer it may change.
 * Where NULL is as good as false only the first is needed, and a column that is never NULL has
 * none.
 */
public final class AnyRule extends SelectRule {
  /** The cases of two pairs of columns that may all be NULL. Further pairs are compared in turn. */
  private static final int MAX_CASES = 9;

  /** What an unknown result is as good as. */
  private enum Unknown {
    FALSE,
    TRUE,
    NEITHER;

    Unknown negated() {
      return this == NEITHER ? this : this == TRUE ? FALSE : TRUE;
    }
  }

  @Override
  protected @Nullable Select rewrite(Select select) {
    if (!Occurrence.isIn(select.conditions()) && !Occurrence.isIn(select.outputs())) {
      return null;
    }
    return new Select(
        select.inputs(),
        select.conditions().stream()
            .flatMap(it -> Conditions.conjuncts(expand(select, it, Unknown.FALSE)).stream())
            .toList(),
        select.outputs().stream().map(it -> expand(select, it, Unknown.NEITHER)).toList());
  }

  private static RexNode expand(Select select, RexNode expression, Unknown unknown) {
    if (!Occurrence.isIn(expression) || expression instanceof RexSubQuery) {
      return expression;
    }
    List<RexNode> operands = new ArrayList<>(Scalars.operands(expression));
    for (int i = 0; i < operands.size(); i++) {
      boolean isWhen = i % 2 == 0 && i + 1 < operands.size();
      Unknown inner =
          switch (expression.getKind()) {
            case AND, OR -> unknown;
            case NOT -> unknown.negated();
            case CASE -> isWhen ? Unknown.FALSE : Unknown.NEITHER;
            default -> Unknown.NEITHER;
          };
      operands.set(i, expand(select, operands.get(i), inner));
    }
    if (expression.isA(SqlKind.NOT)) {
      return not(operands.get(0));
    }
    RexNode expanded = Scalars.withOperands(expression, operands);
    Subquery any = Subquery.of(expanded);
    return any == null || any.form() != Subquery.Form.ANY ? expanded : tests(select, any, unknown);
  }

  /** Brings each test that must fail to the top. */
  private static RexNode not(RexNode condition) {
    if (condition.isA(SqlKind.OR)) {
      return Rexes.and(Scalars.operands(condition).stream().map(AnyRule::not).toList());
    }
    return condition.isA(SqlKind.NOT) ? Scalars.operands(condition).get(0) : Rexes.not(condition);
  }

  private static RexNode tests(Select select, Subquery any, Unknown unknown) {
    RexNode test = ((Project) any.query()).getProjects().get(0);
    RelNode query = any.query().getInput(0);
    // Merged into the test, a value that can fail would be a join key, and computed for all rows.
    boolean canFail = Failures.canFail(query);
    RelNode values = canFail ? Domains.distinctForms(query) : query;
    Predicate<RexNode> mayBeNull =
        side ->
            OuterValues.isOuter(side)
                ? !Constraints.isNotNull(select, OuterValues.replace(side, any.arguments()::get))
                : !Constraints.isNotNull(Select.from(query), side);
    List<RexNode> tests = new ArrayList<>();
    for (List<RexNode> conditions :
        unknown == Unknown.FALSE ? List.of(List.of(test)) : cases(test, mayBeNull)) {
      RelNode matches = Select.filter(values, conditions);
      tests.add(new Subquery(Subquery.Form.EXISTS, matches, any.arguments()).toRex());
    }
    if (canFail && tests.size() > 1) {
      return sideBySide(tests, unknown);
    }
    if (unknown != Unknown.NEITHER || tests.size() == 1) {
      return Rexes.or(tests);
    }
    RexNode meetsNull = Rexes.or(tests.subList(1, tests.size()));
    return Rexes.or(List.of(tests.get(0), Rexes.and(List.of(meetsNull, Scalars.UNKNOWN))));
  }

  /**
   * The same without OR, under which each test would need a domain of its own: the rows that those
   * before it left open. For truths that are never NULL, {@code a OR b} is {@code a >= NOT b}.
   */
  private static RexNode sideBySide(List<RexNode> tests, Unknown unknown) {
    RexNode isTrue = tests.get(0);
    RexNode isPossible = isTrue;
    for (RexNode test : tests.subList(1, tests.size())) {
      isPossible = Rexes.compare(Comparison.GREATER_OR_EQUAL, isPossible, Rexes.not(test));
    }
    return unknown == Unknown.NEITHER
        ? OneRow.when(List.of(Rexes.compare(Comparison.EQUAL, isPossible, isTrue)), isTrue)
        : isPossible;
  }

  /** The ways in which a test can be other than false. The first is that it is true. */
  private static List<List<RexNode>> cases(RexNode test, Predicate<RexNode> mayBeNull) {
    List<List<RexNode>> cases = List.of(List.of());
    List<RexNode> pairs = Conditions.split(SqlKind.AND, test);
    for (RexNode pair : pairs) {
      List<RexNode> ways = new ArrayList<>(List.of(pair));
      if (Comparison.of(pair.getKind()) == null) {
        ways.add(Rexes.isNull(pair));
      } else {
        Scalars.operands(pair).stream().filter(mayBeNull).map(Rexes::isNull).forEach(ways::add);
      }
      List<RexNode> apart = cases.size() * ways.size() > MAX_CASES ? List.of(Rexes.or(ways)) : ways;
      cases =
          cases.stream()
              .flatMap(known -> apart.stream().map(way -> with(known, way)))
              .collect(Collectors.toCollection(ArrayList::new));
    }
    if (!cases.get(0).equals(pairs)) {
      cases.add(0, pairs);
    }
    return cases;
  }

  private static List<RexNode> with(List<RexNode> conditions, RexNode added) {
    return Stream.concat(conditions.stream(), Stream.of(added)).toList();
  }
}
