package io.serai.sql.algebra;

import io.serai.core.type.Type;
import java.util.List;
import java.util.Locale;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.util.Optionality;
import org.jspecify.annotations.Nullable;

/** The aggregate functions, with PostgreSQL's result types in place of Calcite's. */
public enum Aggregation {
  COUNT,
  SUM,
  AVG,
  MIN,
  MAX;

  public static Aggregation of(AggregateCall call) {
    return ((Function) call.getAggregation()).aggregation;
  }

  /** The result for an argument of this type; null if the function does not take it. */
  public @Nullable Type resultOf(Type argument) {
    return switch (this) {
      case COUNT -> Type.BIGINT;
      case SUM ->
          switch (argument.kind()) {
            case SMALLINT, INTEGER -> Type.BIGINT;
            case BIGINT, NUMERIC -> Type.NUMERIC;
            case REAL, DOUBLE, INTERVAL -> argument.withoutModifiers();
            default -> null;
          };
      case AVG ->
          switch (argument.kind()) {
            case SMALLINT, INTEGER, BIGINT, NUMERIC -> Type.NUMERIC;
            case REAL, DOUBLE -> Type.DOUBLE;
            case INTERVAL -> Type.INTERVAL;
            default -> null;
          };
      case MIN, MAX ->
          switch (argument.kind()) {
            case BOOLEAN, BYTEA, UUID, JSON, JSONB, VARCHAR -> null;
            default -> argument.withoutModifiers();
          };
    };
  }

  /**
   * A call over the columns of an Aggregate's input.
   *
   * @param arguments one position, or none for {@code count(*)}
   * @param filter the position of a boolean that must be true, or -1
   */
  public AggregateCall call(List<Integer> arguments, boolean distinct, int filter, Type result) {
    return AggregateCall.create(
        new Function(this, result),
        distinct,
        false,
        false,
        List.of(),
        arguments,
        filter,
        null,
        RelCollations.EMPTY,
        RelTypes.of(result),
        name().toLowerCase(Locale.ROOT));
  }

  private static final class Function extends SqlAggFunction {
    private final Aggregation aggregation;

    Function(Aggregation aggregation, Type result) {
      super(
          aggregation.name(),
          null,
          SqlKind.valueOf(aggregation.name()),
          ReturnTypes.explicit(factory -> RelTypes.of(result)),
          null,
          null,
          SqlFunctionCategory.NUMERIC,
          false,
          false,
          Optionality.FORBIDDEN);
      this.aggregation = aggregation;
    }
  }
}
