package io.serai.sql.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A scalar expression as written. Syntax that stands for a function or an operator, such as LIKE,
 * EXTRACT or AT TIME ZONE, is read as the {@link Call} or {@link Operator} that PostgreSQL makes of
 * it.
 */
public sealed interface Expression {

  /** Where an error about this node points: at its operator, keyword or name. */
  int position();

  /** Where an error about the whole expression points: at its leftmost token. */
  default int start() {
    return position();
  }

  /** An expression whose first operand is written before its operator. */
  sealed interface Infix extends Expression {
    Expression operand();

    @Override
    default int start() {
      return Math.min(position(), operand().start());
    }
  }

  /** A number with its sign, a string without its quotes, {@code true}, {@code false} or NULL. */
  record Literal(LiteralKind kind, String text, int position) implements Expression {}

  /** The forms of constant. */
  enum LiteralKind {
    INTEGER,
    DECIMAL,
    STRING,
    BOOLEAN,
    NULL
  }

  /** {@code $1}, {@code $2} and so on. */
  record Parameter(int number, int position) implements Expression {}

  /** A column's name. */
  record Column(QualifiedName name) implements Expression {
    @Override
    public int position() {
      return name.position();
    }
  }

  /** {@code *} or {@code table.*}. */
  record Star(List<String> qualifier, Span span) implements Expression {
    @Override
    public int position() {
      return span.start();
    }
  }

  /** DEFAULT in place of a value. */
  record Default(int position) implements Expression {}

  /** A prefix operator with one operand, or an infix operator with two. */
  record Operator(String symbol, List<Expression> operands, int position) implements Expression {
    @Override
    public int start() {
      return Math.min(position, operands.get(0).start());
    }
  }

  /** AND or OR over any number of operands, or NOT over one. */
  record Logic(Connective connective, List<Expression> operands, int position)
      implements Expression {
    @Override
    public int start() {
      return Math.min(position, operands.get(0).start());
    }
  }

  /** The logical operators. */
  enum Connective {
    AND,
    OR,
    NOT
  }

  /** {@code IS [NOT] NULL} and its like. */
  record Is(Expression operand, Test test, boolean negated, int position) implements Infix {}

  /** What IS tests for. */
  enum Test {
    NULL,
    TRUE,
    FALSE,
    UNKNOWN
  }

  /** {@code IS [NOT] DISTINCT FROM}. */
  record DistinctFrom(Expression operand, Expression other, boolean negated, int position)
      implements Infix {}

  /** {@code [NOT] BETWEEN [SYMMETRIC]}. */
  record Between(
      Expression operand,
      Expression low,
      Expression high,
      boolean negated,
      boolean symmetric,
      int position)
      implements Infix {}

  /** {@code [NOT] IN} with a list of values. */
  record InList(Expression operand, List<Expression> items, boolean negated, int position)
      implements Infix {}

  /** A comparison with ANY or ALL of a query's rows. IN is {@code = ANY}. */
  record Quantified(Expression operand, String symbol, boolean all, Query query, int position)
      implements Infix {}

  /** A comparison with ANY or ALL of an array's elements. */
  record QuantifiedArray(
      Expression operand, String symbol, boolean all, Expression array, int position)
      implements Infix {}

  /** EXISTS. */
  record Exists(Query query, int position) implements Expression {}

  /** A query in parentheses that yields one value. */
  record Subquery(Query query, int position) implements Expression {}

  /** The query in {@code SET (column, …) = (query)}, as a row with a field for each column. */
  record RowOfQuery(Query query, List<String> names, int position) implements Expression {}

  /** CASE, with the value that each WHEN is compared with, if there is one. */
  record Case(
      @Nullable Expression subject, List<When> whens, @Nullable Expression otherwise, int position)
      implements Expression {}

  /** One branch of a CASE. */
  record When(Expression condition, Expression result, int position) {}

  /** COALESCE, NULLIF, GREATEST or LEAST: keywords that look like functions. */
  record Choice(Chooser chooser, List<Expression> operands, int position) implements Expression {}

  /** The ways to choose among values. */
  enum Chooser {
    COALESCE,
    NULLIF,
    GREATEST,
    LEAST
  }

  /** CAST, {@code ::}, or a string with its type in front. */
  record Cast(Expression operand, TypeName type, int position) implements Infix {}

  /** A call of a function. A keyword such as {@code current_date} is a call too. */
  record Call(QualifiedName name, List<Expression> arguments, CallClauses clauses)
      implements Expression {
    @Override
    public int position() {
      return name.position();
    }

    @Override
    public int start() {
      return arguments.stream().mapToInt(Expression::start).reduce(position(), Math::min);
    }
  }

  /** An argument that is passed by name. */
  record Named(String name, Expression value, int position) implements Expression {}

  /** A last argument that stands for its elements. */
  record Variadic(Expression array, int position) implements Expression {}

  /** What only a call of an aggregate or a window function may have. */
  record CallClauses(
      boolean star,
      boolean distinct,
      List<Query.SortItem> orderBy,
      boolean withinGroup,
      @Nullable Expression filter,
      @Nullable Window over) {
    public static final CallClauses NONE =
        new CallClauses(false, false, List.of(), false, null, null);
  }

  /** {@code ROW(…)}, or several values in parentheses. */
  record Row(List<Expression> fields, int position) implements Expression {}

  /** {@code ARRAY[…]}. */
  record Array(List<Expression> elements, int position) implements Expression {}

  /** {@code ARRAY(query)}. */
  record ArrayOfQuery(Query query, int position) implements Expression {}

  /** A value with its run of subscripts. */
  record Subscript(Expression operand, List<Index> indexes, int position) implements Infix {}

  /** {@code [upper]}, or a slice {@code [lower:upper]} whose ends may be open. */
  record Index(@Nullable Expression lower, @Nullable Expression upper, boolean slice) {}

  /** {@code (row).name}, or {@code (row).*} if there is no name. */
  record FieldOf(Expression operand, @Nullable String name, int position) implements Infix {}

  /** COLLATE. */
  record Collate(Expression operand, QualifiedName collation, int position) implements Infix {}

  /** {@code GROUPING(…)}. */
  record Grouping(List<Expression> operands, int position) implements Expression {}

  /** ROLLUP, CUBE or GROUPING SETS in a GROUP BY. */
  record GroupingSets(SetsKind kind, List<Expression> items, int position) implements Expression {}

  /** The ways to write several groupings. */
  enum SetsKind {
    ROLLUP,
    CUBE,
    GROUPING_SETS,
    /** A whole GROUP BY DISTINCT. */
    DISTINCT
  }
}
