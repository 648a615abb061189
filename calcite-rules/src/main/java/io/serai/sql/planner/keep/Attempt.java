package io.serai.sql.planner.keep;

import io.serai.core.type.Type;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/**
 * Lets an auxiliary view compute what can fail. A row on which it fails keeps the operands, so the
 * view raises the error if and when it would have, and until that row goes.
 *
 * <pre>f(x) = CASE WHEN failed THEN f(x′) ELSE try(f(x)) END    where x′ = x if failed, else NULL
 * </pre>
 */
public record Attempt(RexNode expression) {
  private static final int MAX_NODES = 100;

  /** One condition for several, each of which is tried only if those before it are true. */
  static RexNode inTurn(List<RexNode> conditions) {
    List<RexNode> cases = new ArrayList<>();
    for (RexNode condition : conditions.subList(0, conditions.size() - 1)) {
      cases.add(Rexes.not(Rexes.coalesce(Type.BOOLEAN, List.of(condition, Scalars.FALSE))));
      cases.add(Scalars.FALSE);
    }
    cases.add(conditions.get(conditions.size() - 1));
    return cases.size() == 1 ? cases.get(0) : Rexes.caseOf(Type.BOOLEAN, cases);
  }

  /** The expression is written again for each column that it reads, so it must be small. */
  static boolean suits(RexNode expression) {
    return expression.nodeCount() <= MAX_NODES;
  }

  /** Whether an expression is one of an attempt's {@link #evidence}, which few rows have. */
  public static boolean isEvidence(RexNode expression) {
    List<RexNode> operands = Scalars.operands(expression);
    if (expression.isA(SqlKind.CASE)) {
      return operands.get(0).isA(SqlKind.IS_NULL)
          && isEvidence(operands.get(0))
          && operands.get(1) instanceof RexInputRef;
    }
    if (!expression.isA(SqlKind.IS_NULL) || !Rexes.isAttempt(operands.get(0))) {
      return false;
    }
    List<RexNode> tried = Scalars.operands(operands.get(0));
    return tried.get(0).isA(SqlKind.IS_NULL) && tried.get(1).equals(Scalars.UNKNOWN);
  }

  RexNode orElse(RexNode constant) {
    return Rexes.attempt(expression, constant);
  }

  RexNode orNull() {
    return orElse(Scalars.nullOf(RelTypes.typeOf(expression)));
  }

  RexNode failed() {
    return Rexes.isNull(Rexes.attempt(Rexes.isNull(expression), Scalars.UNKNOWN));
  }

  /** The expression over what a row that failed has kept. */
  RexNode retry() {
    return Scalars.replaceLeaves(
        expression, leaf -> leaf instanceof RexInputRef ? ifFailed(leaf) : leaf);
  }

  /** What must be stored for {@link #failed} and {@link #retry}. */
  List<RexNode> evidence() {
    return Stream.concat(
            Stream.of(failed()), Parts.columns(expression).stream().map(this::ifFailed))
        .toList();
  }

  private RexNode ifFailed(RexNode column) {
    Type type = RelTypes.typeOf(column);
    return Rexes.caseOf(type, List.of(failed(), column, Scalars.nullOf(type)));
  }
}
