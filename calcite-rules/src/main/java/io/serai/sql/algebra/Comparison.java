package io.serai.sql.algebra;

import java.util.Objects;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.jspecify.annotations.Nullable;

/** The six comparisons, by PostgreSQL's symbol and by Calcite's operator. */
public enum Comparison {
  EQUAL("=", SqlStdOperatorTable.EQUALS),
  NOT_EQUAL("<>", SqlStdOperatorTable.NOT_EQUALS),
  LESS("<", SqlStdOperatorTable.LESS_THAN),
  LESS_OR_EQUAL("<=", SqlStdOperatorTable.LESS_THAN_OR_EQUAL),
  GREATER(">", SqlStdOperatorTable.GREATER_THAN),
  GREATER_OR_EQUAL(">=", SqlStdOperatorTable.GREATER_THAN_OR_EQUAL);

  private static final Comparison[] ALL = values();

  private final String symbol;

  @SuppressWarnings("ImmutableEnumChecker") // Calcite's operators never change
  private final SqlOperator operator;

  Comparison(String symbol, SqlOperator operator) {
    this.symbol = symbol;
    this.operator = operator;
  }

  public static @Nullable Comparison of(String symbol) {
    for (Comparison comparison : ALL) {
      if (comparison.symbol.equals(symbol)) {
        return comparison;
      }
    }
    return null;
  }

  public static @Nullable Comparison of(SqlKind kind) {
    for (Comparison comparison : ALL) {
      if (comparison.operator.getKind() == kind) {
        return comparison;
      }
    }
    return null;
  }

  public String symbol() {
    return symbol;
  }

  /** The same comparison with its operands swapped. */
  public Comparison mirrored() {
    return Objects.requireNonNull(of(operator.getKind().reverse()));
  }

  /** The comparison that is true where this one is false. */
  public Comparison negated() {
    return switch (this) {
      case EQUAL -> NOT_EQUAL;
      case NOT_EQUAL -> EQUAL;
      case LESS -> GREATER_OR_EQUAL;
      case LESS_OR_EQUAL -> GREATER;
      case GREATER -> LESS_OR_EQUAL;
      case GREATER_OR_EQUAL -> LESS;
    };
  }

  SqlOperator operator() {
    return operator;
  }
}
