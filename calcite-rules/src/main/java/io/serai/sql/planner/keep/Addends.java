package io.serai.sql.planner.keep;

import io.serai.core.column.Heap;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.core.value.Numerics;
import io.serai.core.value.Value;
import io.serai.sql.algebra.Aggregation;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.function.Routine;
import io.serai.sql.function.number.ExactAddends;
import io.serai.sql.function.number.NumericForms;
import io.serai.sql.planner.aggregate.Formulas;
import io.serai.sql.planner.rel.Constraints;
import io.serai.sql.planner.rel.Grouping;
import io.serai.sql.planner.rel.Grouping.Call;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Scalars;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rex.RexNode;

/**
 * The values that stored totals add up: those of type {@code bigint} and {@code numeric}, and
 * floats and intervals as {@linkplain ExactAddends exact numerics}.
 */
final class Addends {
  private static final String EXACT = "exact";
  private static final RexNode MOST_ROWS = mostRows();

  private Addends() {}

  /** Whether a call is a count or a sum, of all values. */
  static boolean addsUp(Call call) {
    return !call.distinct() && (call.function() == Aggregation.COUNT || isSum(call));
  }

  static boolean isSum(Call call) {
    return call.function() == Aggregation.SUM || call.function() == Aggregation.EXACT_SUM;
  }

  /** The same results, from sums that are the same however their rows are divided. */
  static Grouping exactly(Grouping grouping) {
    return new Grouping(
        grouping.source(),
        grouping.keys(),
        grouping.calls().stream().map(call -> exactly(call, grouping)).toList());
  }

  /** The type in which a part of a sum is held. */
  static Type partialType(Call sum) {
    return sum.function() == Aggregation.EXACT_SUM ? Type.NUMERIC : sum.type();
  }

  /** The column for the result of a call that {@link #addsUp}, from its parts. */
  static RexNode total(Grouping.Builder totals, Call call, RexNode partial) {
    return call.function() == Aggregation.EXACT_SUM
        ? totals.add(call.map(addend -> partial))
        : totals.total(call, partial);
  }

  /** Whether a count passes over no row of its source. */
  static boolean countsAll(Call count, Select source) {
    return count.arguments().isEmpty()
        || (!Scalars.canFail(count.operand()) && Constraints.isNotNull(source, count.operand()));
  }

  /** A sum of what a call counts, which is NULL where that is. */
  static Optional<Call> sumOf(Call count, Grouping grouping) {
    return grouping.calls().stream()
        .filter(call -> isSum(call) && addsUp(call))
        .filter(call -> call.operand().equals(count.operand()))
        .findFirst();
  }

  /** A number as a wider type, which cannot fail. */
  static RexNode widened(RexNode number, Type type) {
    return Scalars.fold(Scalars.cast(number, type));
  }

  /** The sum of so many copies of an addend. */
  static RexNode times(RexNode addend, RexNode count) {
    return Scalars.fold(Formulas.times(addend, count));
  }

  /** The count of a value, in a row that stands for so many that are NULL in it or all are not. */
  static RexNode counted(RexNode isNull, RexNode count) {
    return Rexes.caseOf(Type.BIGINT, List.of(isNull, Scalars.bigint(0), count));
  }

  /**
   * What addends must have in common to be stored as one sum: NULL, NaN, an infinity, or zero with
   * their scale. Their sum has the same form, and adding the form to it changes nothing.
   */
  static RexNode form(RexNode addend) {
    Type type = RelTypes.typeOf(addend);
    return type.kind() == Kind.NUMERIC
        ? Formulas.internal("form", type, addend)
        : Rexes.caseOf(
            type, List.of(Rexes.isNull(addend), Scalars.nullOf(type), Scalars.bigint(0)));
  }

  /** Whether its types allow a numeric so large that a sum could overflow. */
  static boolean mayBeVast(RexNode addend) {
    return RelTypes.typeOf(addend).kind() == Kind.NUMERIC
        && !isExact(addend)
        && Scalars.canFail(times(addend, MOST_ROWS));
  }

  /** Never NULL. */
  static RexNode isVast(RexNode addend) {
    return Rexes.coalesce(
        Type.BOOLEAN, List.of(Formulas.internal("is_vast", Type.BOOLEAN, addend), Scalars.FALSE));
  }

  /** A count follows the sum of its argument, whose NULLs it then shares. */
  private static Call exactly(Call call, Grouping grouping) {
    if (!addsUp(call) || call.arguments().isEmpty()) {
      return call;
    }
    if (call.function() == Aggregation.COUNT) {
      boolean follows = sumOf(call, grouping).filter(Addends::needsExact).isPresent();
      return follows ? call.map(Addends::exact) : call;
    }
    return needsExact(call)
        ? new Call(
            Aggregation.EXACT_SUM, List.of(exact(call.operand())), false, List.of(), call.type())
        : call;
  }

  /** The parts of a sum of floats would each be rounded, and those of intervals could overflow. */
  private static boolean needsExact(Call sum) {
    Kind kind = RelTypes.typeOf(sum.operand()).kind();
    return kind.isFloat() || kind == Kind.INTERVAL;
  }

  private static RexNode exact(RexNode value) {
    boolean isReal = RelTypes.typeOf(value).kind() == Kind.REAL;
    return Formulas.internal(
        EXACT, Type.NUMERIC, isReal ? Rexes.relabel(value, Type.DOUBLE) : value);
  }

  private static boolean isExact(RexNode addend) {
    Routine routine =
        Rexes.routineOf(Rexes.isAttempt(addend) ? Scalars.operands(addend).get(0) : addend);
    return routine != null && routine.name().equals(EXACT);
  }

  private static RexNode mostRows() {
    Heap heap = new Heap();
    long word = Numerics.of(BigDecimal.TEN.pow(NumericForms.SPARE_DIGITS), heap);
    return Rexes.literal(Value.of(Type.NUMERIC, word, heap));
  }
}
