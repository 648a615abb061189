package io.serai.sql.function;

import io.serai.core.type.Type;
import io.serai.sql.plan.Expr;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;

/**
 * A function, operator or cast, resolved for particular argument types.
 *
 * @param parameters what each argument must be cast to; its own type if it needs no cast
 */
public record Signature(String name, List<Type> parameters, Type result, Definition definition) {
  public Signature {
    parameters = List.copyOf(parameters);
  }

  /** The call on operands that have the kinds of the parameters. */
  public Expr call(List<Expr> operands, ZoneId zone) {
    return definition.expand(new CallSite(List.copyOf(operands), result, zone));
  }

  /** Whether the result is a list of rows, not a value. */
  public boolean returnsSet() {
    return definition instanceof Overload overload && overload.returnsSet();
  }

  /** Whether any NULL operand makes the result NULL. */
  public boolean isStrict() {
    return definition.isStrict();
  }

  /** Whether some arguments make it raise an error. With constant operands, a call may be safer. */
  public boolean canFail() {
    List<Expr> inputs = new ArrayList<>();
    parameters.forEach(type -> inputs.add(new Expr.Input(inputs.size(), type)));
    return call(inputs, ZoneOffset.UTC).canFail();
  }
}
