package io.serai.sql.bind;

import io.serai.core.error.SqlState;
import io.serai.core.type.Type;
import io.serai.core.value.Value;
import io.serai.sql.algebra.Exprs;
import io.serai.sql.function.Constants;
import io.serai.sql.function.Functions;
import io.serai.sql.plan.Expr;
import io.serai.sql.planner.recursion.Trail;
import io.serai.sql.syntax.Name;
import io.serai.sql.syntax.Query;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexNode;

/** Binds SEARCH and CYCLE, whose columns say how a recursion came to each row. */
final class Trails {
  private final Context context;
  private final List<Type> own;
  private final List<String> names;
  private final List<Expr> first = new ArrayList<>();
  private final List<Expr> next = new ArrayList<>();
  private final List<Expr> conditions = new ArrayList<>();

  Trails(Context context, Query.CommonTable table, List<String> columns, List<Type> types) {
    this.context = context;
    this.own = types;
    this.names = new ArrayList<>(columns);
    if (table.search() != null) {
      search(table.search(), table.cycle() == null ? 1 : 3);
    }
    if (table.cycle() != null) {
      cycle(table.cycle());
    }
  }

  /** The query's own columns, then the added ones. */
  List<String> names() {
    return names;
  }

  List<Type> types() {
    List<Type> types = new ArrayList<>(own);
    first.forEach(column -> types.add(column.type()));
    return types;
  }

  Trail toTrail() {
    return new Trail(toRex(first), toRex(next), toRex(conditions));
  }

  private void search(Query.Search search, int added) {
    List<Expr> columns = columns(search.columns(), "search");
    if (search.isDepthFirst()) {
      addPath(search.sequence(), row(columns));
      return;
    }
    columns.add(0, new Expr.Literal(Value.of(Type.BIGINT, 0)));
    Expr start = row(columns);
    Expr depth = new Expr.Input(own.size() + added, Type.INTEGER);
    columns.set(0, call("+", depth, new Expr.Literal(Value.of(Type.BIGINT, 1))));
    add(search.sequence(), start, row(columns));
  }

  private void cycle(Query.Cycle cycle) {
    Expr row = row(columns(cycle.columns(), "cycle"));
    List<Expr> marks = marks(cycle);
    Type type = marks.get(0).type();
    conditions.add(call("<>", parent(type), marks.get(0)));
    Expr path = new Expr.Input(own.size() + first.size() + 1, Type.arrayOf(row.type()));
    Expr isNew =
        new Expr.Special(
            Expr.Form.IS_NULL, List.of(call("array_position", path, row)), Type.BOOLEAN);
    Expr mark = new Expr.Special(Expr.Form.CASE, List.of(isNew, marks.get(1), marks.get(0)), type);
    add(cycle.mark(), marks.get(1), mark);
    addPath(cycle.path(), row);
  }

  /** The mark of a row that closes a cycle, and that of any other. */
  private List<Expr> marks(Query.Cycle cycle) {
    if (cycle.marks().isEmpty()) {
      return List.of(new Expr.Literal(Value.TRUE), new Expr.Literal(Value.FALSE));
    }
    ExpressionBinder binder = new ExpressionBinder(context, Scope.NONE, Clause.LIMIT);
    List<Operand> given = cycle.marks().stream().map(binder::bind).toList();
    Type type = context.coercions().commonType("CYCLE", given);
    List<Expr> marks = given.stream().map(it -> context.coercions().implicit(it, type)).toList();
    if (!marks.stream().allMatch(Constants::isConstant)) {
      throw SqlState.SYNTAX_ERROR
          .error("a cycle's marks must be constants")
          .at(given.get(0).position());
    }
    return marks;
  }

  private void addPath(Name name, Expr row) {
    Expr start = Functions.array(Type.arrayOf(row.type()), List.of(row));
    add(name, start, call("array_append", parent(start.type()), row));
  }

  /** What the column that is added next holds for the row from which a row was derived. */
  private Expr parent(Type type) {
    return new Expr.Input(own.size() + first.size(), type);
  }

  private void add(Name name, Expr start, Expr step) {
    if (names.contains(name.text())) {
      throw SqlState.SYNTAX_ERROR
          .error("column name \"" + name + "\" already used in WITH query column list")
          .at(name.position());
    }
    names.add(name.text());
    first.add(start);
    next.add(step);
  }

  private List<Expr> columns(List<Name> given, String clause) {
    List<Expr> columns = new ArrayList<>();
    for (Name name : given) {
      int position = names.subList(0, own.size()).indexOf(name.text());
      if (position < 0) {
        throw SqlState.SYNTAX_ERROR
            .error(clause + " column \"" + name + "\" not in WITH query column list")
            .at(name.position());
      }
      columns.add(new Expr.Input(position, own.get(position)));
    }
    return columns;
  }

  private Expr call(String function, Expr left, Expr right) {
    List<Operand> operands = List.of(new Operand.Typed(left, 0), new Operand.Typed(right, 0));
    return context.coercions().call(function, operands, 0);
  }

  private static Expr row(List<Expr> fields) {
    List<String> labels = new ArrayList<>();
    fields.forEach(field -> labels.add("f" + (labels.size() + 1)));
    return Functions.row(labels, fields);
  }

  private static List<RexNode> toRex(List<Expr> expressions) {
    return expressions.stream().map(Exprs::toRex).toList();
  }
}
