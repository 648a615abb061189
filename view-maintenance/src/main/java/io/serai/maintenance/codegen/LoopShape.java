package io.serai.maintenance.codegen;

import io.serai.sql.function.Argument;
import io.serai.sql.function.NullFlag;
import io.serai.sql.function.Routine;
import io.serai.sql.function.Slow;
import java.lang.reflect.Method;
import java.util.List;
import java.util.StringJoiner;

/**
 * All that the code of a {@link Loop} depends on.
 *
 * @param constants for each operand, whether it is the same in every row
 * @param selects whether the loop selects rows, or else computes values
 */
record LoopShape(
    Method method,
    boolean nullable,
    List<Argument> arguments,
    List<Boolean> constants,
    boolean selects) {
  private static final String RUN =
      """
      import io.serai.core.column.Column;
      import io.serai.core.column.Heap;
      import io.serai.core.error.SeraiException;
      import io.serai.maintenance.codegen.Frame;

      public int run(Column[] operands, Object[] helpers, int[] rows, int count,
          Column result, int[] selected, Frame frame) {
        long[] words = result.words();
        int kept = 0;
        %s
        for (int i = 0; i < count; i++) {
          %s
          int row = rows[i];
          try {
            long word = %s;
            %s
          } catch (SeraiException error) {
            frame.fail(row, error);
            %s
          }
        }
        return kept;
      }
      """;

  /** The body of the class. It holds no text that a user wrote. */
  String source() {
    StringBuilder locals = new StringBuilder();
    StringJoiner passed = new StringJoiner(", ", "(", ")");
    int helpers = 0;
    for (int i = 0; i < arguments.size(); i++) {
      Argument argument = arguments.get(i);
      String name = "a" + i;
      locals.append(declaration(argument, name, helpers));
      passed.add(use(argument, name));
      helpers += argument.role() == Argument.Role.HELPER ? 1 : 0;
    }
    String call = method.getDeclaringClass().getName() + "." + method.getName() + passed;
    return RUN.formatted(
        locals, checkIn(), asWord(call), store(), selects ? "" : "result.setNull(row);");
  }

  static boolean isSlow(Method method) {
    return method.getDeclaringClass().isAnnotationPresent(Slow.class);
  }

  private String checkIn() {
    return isSlow(method) ? "if (i % 8 == 7) frame.checkIn();" : "";
  }

  private String declaration(Argument argument, String name, int helper) {
    String operand = "operands[" + argument.operand() + "]";
    String type = argument.type().getName();
    return switch (argument.role()) {
      case WORD, FLOAT ->
          constants.get(argument.operand())
              ? "long " + name + " = " + operand + ".word(0);"
              : "long[] " + name + " = " + operand + ".words();";
      case HEAP -> "Heap " + name + " = " + operand + ".heap();";
      case OUT -> "Heap " + name + " = result.heap();";
      case HELPER -> type + " " + name + " = (" + type + ") helpers[" + helper + "];";
    };
  }

  private String use(Argument argument, String name) {
    if (!argument.type().isPrimitive()) {
      return name;
    }
    String word = constants.get(argument.operand()) ? name : name + "[row]";
    return argument.role() == Argument.Role.FLOAT ? "Double.longBitsToDouble(" + word + ")" : word;
  }

  private String asWord(String call) {
    if (method.getReturnType() == boolean.class) {
      return call + " ? 1L : 0L";
    }
    return method.getReturnType() == double.class ? "Double.doubleToLongBits(" + call + ")" : call;
  }

  /** Selecting takes no branch: every row is written, and only a true one is kept. */
  private String store() {
    if (selects) {
      return "selected[kept] = row; kept += " + (nullable ? "word == 1L ? 1 : 0;" : "(int) word;");
    }
    return "words[row] = word;" + (nullable ? " if (" + nullTest() + ") result.setNull(row);" : "");
  }

  private String nullTest() {
    for (int i = 0; i < arguments.size(); i++) {
      if (NullFlag.class.isAssignableFrom(arguments.get(i).type())) {
        return "a" + i + ".isNull()";
      }
    }
    return "word == " + Routine.NULL + "L";
  }
}
