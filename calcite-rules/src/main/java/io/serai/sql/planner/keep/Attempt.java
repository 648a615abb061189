package io.serai.sql.planner.keep;

import io.serai.core.type.Type;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.scalar.Scalars;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/**
 * Lets an auxiliary view compute what can fail. A row on which it fails keeps the operands, so the
 * view raises the error if and when it would have, and until that row goes.
 *
 * <pre>f(x) = CASE WHEN failed THEN f(x′) ELSE try(f(x)) END    where x′ = x if failed, else NULL
 * </pre>
 */
public record Attempt(RexNode expression) {
  private static final int FAILED_DEPTH = 3;

  /** One condition for several, each of which is tried only if those before it are true. */
  static RexNode inTurn(List<RexNode> conditions) {
    return conditions.size() == 1
        ? conditions.get(0)
        : Rexes.caseOf(
            Type.BOOLEAN,
            List.of(
                conditions.get(0),
                inTurn(conditions.subList(1, conditions.size())),
                Scalars.FALSE));
  }

  /** What a test is {@link #failed} of; null for any other expression. */
  public static @Nullable RexNode failingIn(RexNode test) {
    RexNode tried = test;
    for (int depth = 0; depth < FAILED_DEPTH && !Scalars.operands(tried).isEmpty(); depth++) {
      tried = Scalars.operands(tried).get(0);
    }
    return test.isA(SqlKind.IS_NULL) && test.equals(new Attempt(tried).failed()) ? tried : null;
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
