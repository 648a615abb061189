package io.serai.sql.planner.keep;

import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.function.Routine;
import io.serai.sql.planner.rel.Grouping;
import io.serai.sql.planner.rel.Grouping.Call;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/**
 * Writes what the rows that one stored total stands for add to a sum. With r from the table and s
 * from other inputs:
 *
 * <pre>
 * Σ s = s · n        Σ (a ± b) = Σ a ± Σ b        Σ (r · s) = (Σ r) · s
 * Σ CASE WHEN c THEN a ELSE b END = CASE WHEN c THEN Σ a ELSE Σ b END
 * </pre>
 *
 * <p>The rows of a total agree in where they are NULL or NaN and in their scales, so these hold
 * exactly. Arithmetic is taken apart only where it cannot fail, which rules the infinities out.
 */
final class PartialSums {
  private final Extraction extraction;
  private final Grouping grouping;

  PartialSums(Extraction extraction, Grouping grouping) {
    this.extraction = extraction;
    this.grouping = grouping;
  }

  /** A call over stored totals. A sum or a count then has its partial result as its argument. */
  Call over(Call call) {
    if (!Addends.addsUp(call)) {
      return call.map(argument -> extraction.value(extraction.lift(argument)));
    }
    RexNode partial = Addends.isSum(call) ? sum(call) : count(call);
    return new Call(call.function(), List.of(partial), false, List.of(), call.type());
  }

  private RexNode sum(Call call) {
    Type type = Addends.partialType(call);
    return Rexes.relabel(sum(extraction.lift(call.operand()), type), type);
  }

  private RexNode count(Call call) {
    if (Addends.countsAll(call, grouping.source())) {
      return extraction.count();
    }
    RexNode isNull =
        Addends.sumOf(call, grouping)
            .map(summed -> Rexes.isNull(sum(summed)))
            .orElseGet(() -> extraction.key(Rexes.isNull(extraction.lift(call.operand()))));
    return Addends.counted(isNull, extraction.count());
  }

  private RexNode sum(RexNode addend, Type type) {
    if (extraction.isOwn(addend)) {
      return extraction.sum(Addends.widened(addend, type));
    }
    RexNode sum = extraction.reads(addend) ? inParts(addend, type) : null;
    return sum != null
        ? sum
        : Addends.times(Addends.widened(extraction.value(addend), type), extraction.count());
  }

  private @Nullable RexNode inParts(RexNode addend, Type type) {
    List<RexNode> operands = new ArrayList<>(Scalars.operands(addend));
    if (Rexes.isRelabel(addend)) {
      Kind from = RelTypes.typeOf(operands.get(0)).kind();
      return from.isInteger() || from == Kind.NUMERIC ? sum(operands.get(0), type) : null;
    }
    if (addend.isA(SqlKind.CASE)) {
      for (int i = 0; i < operands.size(); i++) {
        boolean isCondition = i % 2 == 0 && i + 1 < operands.size();
        operands.set(i, isCondition ? extraction.key(operands.get(i)) : sum(operands.get(i), type));
      }
      return Rexes.caseOf(type, operands);
    }
    Routine routine = Rexes.routineOf(addend);
    if (routine == null
        || RelTypes.typeOf(addend).kind() != Kind.NUMERIC
        || Scalars.canFail(addend)) {
      return null;
    }
    boolean scales = routine.name().equals("*") && !operands.stream().allMatch(extraction::reads);
    if (!scales && !Set.of("+", "-").contains(routine.name())) {
      return null;
    }
    operands.replaceAll(it -> scales && !extraction.reads(it) ? it : sum(it, type));
    return Scalars.withOperands(addend, operands);
  }
}
