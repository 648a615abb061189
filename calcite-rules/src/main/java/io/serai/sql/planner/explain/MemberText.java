package io.serai.sql.planner.explain;

import io.serai.core.type.Type;
import io.serai.core.value.Value;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.function.Members;
import io.serai.sql.function.Routine;
import io.serai.sql.planner.scalar.Scalars;
import io.serai.sql.syntax.Quoting;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/** The part of {@link ExpressionText} for the syntax of arrays and records. */
final class MemberText {
  private MemberText() {}

  /** Null for an expression that has no such syntax. */
  static @Nullable String of(RexNode expression, Function<RexNode, String> text) {
    List<RexNode> operands = Scalars.operands(expression);
    if (Rexes.isComposition(expression)) {
      return composition(
          RelTypes.typeOf(expression),
          operands.stream().map(text).collect(Collectors.joining(", ")));
    }
    if (expression.isA(SqlKind.COALESCE) && nameOf(operands.get(1)).equals(Members.IF_EMPTY)) {
      return text.apply(operands.get(0));
    }
    String name = nameOf(expression);
    return switch (name) {
      case Members.ELEMENT -> text.apply(operands.get(0)) + "[" + text.apply(operands.get(1)) + "]";
      case Members.FIELD -> {
        List<String> fields = RelTypes.typeOf(operands.get(0)).labels();
        String field = fields.get((int) valueOf(operands.get(1)).word());
        yield "(" + text.apply(operands.get(0)) + ")." + Quoting.name(field);
      }
      case Members.ANY, Members.ALL ->
          "%s %s %s (%s)"
              .formatted(
                  text.apply(operands.get(0)),
                  valueOf(operands.get(2)),
                  name.toUpperCase(Locale.ROOT),
                  text.apply(operands.get(1)));
      default -> null;
    };
  }

  /** A record whose fields have no names carries the arguments of a call. */
  private static String composition(Type type, String members) {
    if (type.isArray()) {
      return "ARRAY[" + members + "]";
    }
    return type.labels().contains("") ? members : "ROW(" + members + ")";
  }

  private static String nameOf(RexNode expression) {
    Routine routine = Rexes.routineOf(expression);
    return routine == null ? "" : routine.name();
  }

  private static Value valueOf(RexNode constant) {
    return Objects.requireNonNull(Rexes.valueOf(constant));
  }
}
