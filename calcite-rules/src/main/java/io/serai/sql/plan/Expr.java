package io.serai.sql.plan;

import io.serai.core.type.Type;
import io.serai.core.value.Value;
import io.serai.sql.function.Routine;
import java.util.List;

/** A typed scalar expression over the columns of one row. Equal if it has the same structure. */
public sealed interface Expr {
  Type type();

  /** The expressions directly below this one. */
  List<Expr> operands();

  /** Whether some row could make it raise an error. */
  default boolean canFail() {
    if (this instanceof Special special && special.form() == Form.TRY) {
      return false;
    }
    return (this instanceof Call call && call.routine().canFail())
        || operands().stream().anyMatch(Expr::canFail);
  }

  /** The column at a position of the input row. */
  record Input(int position, Type type) implements Expr {
    @Override
    public List<Expr> operands() {
      return List.of();
    }
  }

  /** What is the same for every row, and cannot fail. */
  sealed interface Constant extends Expr {
    /** Throws {@link ValueNeeded} if it is deferred. */
    Value value();

    @Override
    default List<Expr> operands() {
      return List.of();
    }
  }

  /** A constant that is known. */
  record Literal(Value value) implements Constant {
    @Override
    public Type type() {
      return value.type();
    }

    /** Differs for any two values. */
    @Override
    public String toString() {
      return (value.isNull() ? "NULL" : "'" + value.toString().replace("'", "''") + "'")
          + "::"
          + type().fingerprint();
    }
  }

  /**
   * A constant that each run works out from its parameters. The engine never sees one.
   *
   * @param formula over the parameters as a row, in which {@code $1} is at position 0
   */
  record Deferred(Expr formula) implements Constant {
    @Override
    public Type type() {
      return formula.type();
    }

    @Override
    public Value value() {
      throw new ValueNeeded();
    }
  }

  /**
   * In a view, a value that depends on the time alone. The engine never sees one: the planner makes
   * it a column of the {@link Clock}.
   *
   * @param formula over a row that holds the time
   */
  record Moment(Expr formula) implements Expr {
    @Override
    public Type type() {
      return formula.type();
    }

    @Override
    public List<Expr> operands() {
      return List.of();
    }
  }

  /** A function, operator or cast, whose operands have exactly the types that it takes. */
  record Call(Routine routine, List<Expr> operands, Type type) implements Expr {}

  /** A construct that gives NULL its own meaning, or evaluates only some of its operands. */
  record Special(Form form, List<Expr> operands, Type type) implements Expr {}

  /** The special forms. Operands are evaluated from left to right, and only as far as needed. */
  enum Form {
    AND,
    OR,
    NOT,
    IS_NULL,
    /** Conditions and results in turn, then the result for no match. */
    CASE,
    COALESCE,
    /** The array or record, as its type says, of its operands. It is never NULL. */
    COMPOSE,
    /** Its first operand or, where that raises an error, its second, which is a constant. */
    TRY,
    /** Its one operand under another type that has the same representation. */
    RELABEL
  }
}
