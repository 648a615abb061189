package io.serai.sql.lineage;

import io.serai.core.value.Value;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.function.Routine;
import io.serai.sql.planner.scalar.Conditions;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/** Finds lists of codes in expressions: {@code IN} lists, and CASEs that give constants. */
public final class Codes {
  private Codes() {}

  /** A condition that says no more than that a column has one of some values. */
  record Membership(RexInputRef column, List<String> values) {}

  /** Null for any other condition. */
  static @Nullable Membership membership(RexNode condition) {
    Set<RexNode> columns = new HashSet<>();
    List<String> values = new ArrayList<>();
    for (RexNode choice : Conditions.split(SqlKind.OR, condition)) {
      List<RexNode> operands = Scalars.operands(choice);
      if (choice.isA(SqlKind.EQUALS)) {
        int constant = Rexes.valueOf(operands.get(0)) == null ? 1 : 0;
        Value value = Rexes.valueOf(operands.get(constant));
        if (value == null) {
          return null;
        }
        columns.add(uncast(operands.get(1 - constant)));
        if (!value.isNull()) {
          values.add(text(value));
        }
      } else if (choice instanceof RexInputRef) {
        columns.add(choice);
        values.add(text(Value.TRUE));
      } else if (choice.isA(SqlKind.IS_NULL)) {
        columns.add(uncast(operands.get(0)));
      } else {
        return null;
      }
    }
    return columns.size() == 1 && columns.iterator().next() instanceof RexInputRef column
        ? new Membership(column, values)
        : null;
  }

  /** Adds to the flow of a CASE what it can give, and for which values of a column. */
  static Flow ofCase(Flow flow, List<RexNode> operands, Function<RexNode, Flow> flows) {
    List<Flow> results = new ArrayList<>();
    List<Flow.Recoding> recodings = new ArrayList<>();
    Set<String> taken = new HashSet<>();
    Use subject = null;
    // A branch after one of another form may not be reached, so nothing is said of it.
    boolean isPlain = true;
    for (int i = 0; i < operands.size(); i += 2) {
      boolean isElse = i == operands.size() - 1;
      RexNode result = operands.get(isElse ? i : i + 1);
      Value to = Rexes.valueOf(uncast(result));
      results.add(flows.apply(result));
      if (isElse) {
        if (isPlain && subject != null && to != null && !to.isNull()) {
          recodings.add(new Flow.Recoding(subject, null, text(to)));
        }
        break;
      }
      Membership test = membership(operands.get(i));
      Use tested = test == null ? null : flows.apply(test.column()).copied();
      isPlain &= tested != null && (subject == null || subject.equals(tested));
      if (isPlain && test != null && tested != null) {
        subject = tested;
        for (String from : test.values()) {
          if (taken.add(from) && to != null) {
            recodings.add(new Flow.Recoding(tested, from, to.isNull() ? null : text(to)));
          }
        }
      }
    }
    return flow.coded(Flow.merged(results, "OR").codes(), recodings);
  }

  static Set<String> of(List<Value> values) {
    Set<String> codes = new LinkedHashSet<>();
    values.stream().filter(it -> !it.isNull()).forEach(it -> codes.add(text(it)));
    return codes;
  }

  private static RexNode uncast(RexNode expression) {
    Routine routine = Rexes.routineOf(expression);
    boolean isCast = routine != null && routine.name().equals(Routine.CAST);
    return isCast || Rexes.isRelabel(expression)
        ? uncast(Scalars.operands(expression).get(0))
        : expression;
  }

  /** As a cast to text gives it. */
  public static String text(Value value) {
    return switch (value.type().kind()) {
      case BOOLEAN -> Boolean.toString(value.equals(Value.TRUE));
      case CHAR -> value.toString().stripTrailing();
      default -> value.toString();
    };
  }
}
