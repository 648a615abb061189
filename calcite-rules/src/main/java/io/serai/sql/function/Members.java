package io.serai.sql.function;

import io.serai.core.type.Type;
import io.serai.core.value.Value;
import io.serai.sql.plan.Expr;
import java.time.ZoneId;
import java.util.List;

/** The expressions for the syntax that reaches into arrays and records. */
public final class Members {
  // The names of routines that the planner knows. ANY and ALL take the operator as a third operand.
  public static final String ANY = "any";
  public static final String ALL = "all";
  public static final String IF_EMPTY = "if_empty";
  public static final String ELEMENT = "element";
  public static final String FIELD = "field";

  private static final Type INTEGERS = Type.arrayOf(Type.INTEGER);

  private Members() {}

  public static Expr element(Expr array, List<Expr> subscripts) {
    Expr place = subscripts.size() == 1 ? subscripts.get(0) : Functions.array(INTEGERS, subscripts);
    return call(ELEMENT, array.type().element(), array, place);
  }

  /** Takes the lower and the upper bound of each dimension in turn. */
  public static Expr slice(Expr array, List<Expr> bounds) {
    Type type = Type.arrayOf(array.type().element());
    return call("slice", type, array, Functions.array(INTEGERS, bounds));
  }

  /** The array that has some arrays of a type as its outermost dimension. */
  public static Expr stack(Type type, List<Expr> arrays) {
    return call("stack", type, Functions.array(Type.listOf(type), arrays));
  }

  public static Expr field(Expr record, int index) {
    if (record instanceof Expr.Special row && row.form() == Expr.Form.COMPOSE) {
      return row.operands().get(index);
    }
    return call(FIELD, record.type().member(index), record, integer(index));
  }

  public static boolean isField(Expr expr) {
    return expr instanceof Expr.Call call && call.routine().name().equals(FIELD);
  }

  /** {@code IS NULL} or {@code IS NOT NULL} of a record, which asks that of all its fields. */
  public static Expr allFields(Expr record, boolean areNull) {
    Expr test = call(areNull ? "all_null" : "none_null", Type.BOOLEAN, record);
    return Exprs.special(Expr.Form.COALESCE, Type.BOOLEAN, test, truth(areNull));
  }

  /** {@code value operator ANY (array)} or ALL, where the operator needs no casts. */
  public static Expr quantified(Expr value, String operator, boolean all, Expr array, ZoneId zone) {
    String name = Library.INTERNAL + (all ? ALL : ANY);
    Expr.Call call = Library.call(name, Type.BOOLEAN, zone, value, array, Exprs.text(operator));
    Expr test = test(call.operands(), zone).canFail() ? call : Exprs.infallible(call);
    // An empty array decides even for a NULL.
    Expr ifEmpty = call(IF_EMPTY, Type.BOOLEAN, array, truth(all));
    return Exprs.special(Expr.Form.COALESCE, Type.BOOLEAN, test, ifEmpty);
  }

  /** The operator of a quantified call, between inputs 0 and 1. */
  public static Expr test(List<Expr> operands, ZoneId zone) {
    Type left = operands.get(0).type();
    Type right = operands.get(1).type().element();
    String operator = ((Expr.Literal) operands.get(2)).value().toString();
    Signature signature = Functions.resolve(operator, List.of(left, right));
    return signature.call(
        List.of(
            Casts.apply(new Expr.Input(0, left), signature.parameters().get(0), zone),
            Casts.apply(new Expr.Input(1, right), signature.parameters().get(1), zone)),
        zone);
  }

  public static Expr integer(int value) {
    return new Expr.Literal(Value.of(Type.INTEGER, value));
  }

  private static Expr truth(boolean value) {
    return new Expr.Literal(value ? Value.TRUE : Value.FALSE);
  }

  private static Expr call(String name, Type result, Expr... operands) {
    return Library.call(Library.INTERNAL + name, result, operands);
  }
}
