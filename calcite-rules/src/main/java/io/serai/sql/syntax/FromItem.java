package io.serai.sql.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A source of rows in a FROM clause. */
public sealed interface FromItem {

  default boolean hasOuterJoin() {
    if (this instanceof Aliased aliased) {
      return aliased.join().hasOuterJoin();
    }
    return this instanceof Join join
        && (join.type() != JoinType.INNER
            || join.left().hasOuterJoin()
            || join.right().hasOuterJoin());
  }

  /** {@code AS name (column, …)}. */
  record Alias(Name name, List<Name> columns) {}

  /** A table, a view or a query named by WITH. */
  record Table(QualifiedName name, @Nullable Alias alias) implements FromItem {}

  /** A query in parentheses. */
  record Derived(Query query, boolean lateral, Alias alias) implements FromItem {}

  /** A function, or those of ROWS FROM, whose rows stand side by side. */
  record Function(List<FunctionCall> calls, boolean withOrdinality, @Nullable Alias alias)
      implements FromItem {}

  /** A call with its column definition list, which may be empty. */
  record FunctionCall(Expression call, List<Definition> definitions) {}

  /** One column of a column definition list. */
  record Definition(Name name, TypeName type) {}

  /** A join in parentheses whose alias hides the tables within it. */
  record Aliased(Join join, Span parentheses, Alias alias) implements FromItem {}

  /**
   * A join.
   *
   * @param position of its first keyword
   */
  record Join(JoinType type, FromItem left, FromItem right, Condition condition, int position)
      implements FromItem {}

  /** Which unmatched rows a join keeps. */
  enum JoinType {
    INNER,
    LEFT,
    RIGHT,
    FULL
  }

  /** Which rows a join matches. */
  sealed interface Condition {}

  /** CROSS JOIN. */
  record Cross() implements Condition {}

  /** ON. */
  record On(Expression condition) implements Condition {}

  /** USING, with the span of the whole clause. */
  record Using(List<Name> columns, @Nullable Name alias, Span span) implements Condition {}

  /** NATURAL, with the span of that keyword and the position just after the join. */
  record Natural(Span keyword, int end) implements Condition {}
}
