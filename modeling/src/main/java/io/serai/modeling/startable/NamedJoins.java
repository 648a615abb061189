package io.serai.modeling.startable;

import io.serai.catalog.Attribute;
import io.serai.catalog.Constraint;
import io.serai.catalog.MirroredTable;
import io.serai.catalog.Relation;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.sql.syntax.Expression;
import io.serai.sql.syntax.Parser;
import io.serai.sql.syntax.QualifiedName;
import io.serai.sql.syntax.Span;
import io.serai.sql.system.ConstraintTables;
import io.serai.warehouse.repository.References.Link;
import io.serai.warehouse.statement.Execution;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Reads the option that names a star's joins in the place of its foreign keys. */
final class NamedJoins {
  static final String OPTION = "joins";

  private final Relation fact;
  private final Execution execution;

  /** Two columns, each with its table in front. */
  record Equality(QualifiedName left, QualifiedName right) {}

  private record Join(Relation referrer, Link link) {}

  private record End(Relation table, List<Attribute> columns) {}

  private NamedJoins(Relation fact, Execution execution) {
    this.fact = fact;
    this.execution = execution;
  }

  static Star star(Relation fact, String text, Execution execution) {
    NamedJoins reader = new NamedJoins(fact, execution);
    List<Join> joins =
        Layouts.parsed(OPTION, text, Parser::expressions).stream().map(reader::join).toList();
    Function<Relation, List<Link>> links =
        table ->
            joins.stream().filter(it -> it.referrer().id() == table.id()).map(Join::link).toList();
    Star star = new StarSearch(execution.catalog(), links).from(fact);
    for (Join join : joins) {
      if (star.members().stream().noneMatch(it -> it.table().id() == join.referrer().id())) {
        throw SqlState.INVALID_PARAMETER_VALUE
            .error(
                "no join leads from \"%s\" to \"%s\""
                    .formatted(fact.qualifiedName(), join.referrer().qualifiedName()))
            .hint("Write the referring table's column first, as in sale.store_id = store.id.");
      }
    }
    return star;
  }

  static List<Equality> equalities(Expression condition) {
    if (condition instanceof Expression.Logic all
        && all.connective() == Expression.Connective.AND) {
      return all.operands().stream().flatMap(it -> equalities(it).stream()).toList();
    }
    if (condition instanceof Expression.Operator equals
        && equals.symbol().equals("=")
        && equals.operands().size() == 2
        && equals.operands().get(0) instanceof Expression.Column left
        && equals.operands().get(1) instanceof Expression.Column right
        && left.name().schema() != null
        && right.name().schema() != null) {
      return List.of(new Equality(left.name(), right.name()));
    }
    throw malformed();
  }

  private Join join(Expression condition) {
    List<Equality> equalities = equalities(condition);
    End left = end(equalities.stream().map(Equality::left).toList());
    End right = end(equalities.stream().map(Equality::right).toList());
    if (isUnique(right)) {
      return referring(left, right);
    }
    if (isUnique(left) && left.table().id() != fact.id()) {
      return referring(right, left);
    }
    throw SqlState.INVALID_FOREIGN_KEY
        .error(
            "no key of table \"%s\" lies within (%s)"
                .formatted(right.table().qualifiedName(), Layouts.text(right.columns())))
        .detail("A fact could meet several of its rows, and so appear more than once.")
        .hint("Give the table a primary key or a UNIQUE constraint on those columns.");
  }

  private static Join referring(End from, End to) {
    return new Join(from.table(), new Link("", from.columns(), to.table(), to.columns()));
  }

  private End end(List<QualifiedName> names) {
    Relation table = tableOf(names.get(0));
    List<Attribute> columns = new ArrayList<>();
    for (QualifiedName name : names) {
      if (tableOf(name).id() != table.id()) {
        throw malformed();
      }
      Attribute column = table.named(name.name());
      if (column == null) {
        throw SqlState.UNDEFINED_COLUMN.error("column " + name + " does not exist");
      }
      columns.add(column);
    }
    return new End(table, columns);
  }

  /** A name without a schema is sought beside the fact first. */
  private Relation tableOf(QualifiedName column) {
    List<String> parts = column.parts().subList(0, column.parts().size() - 1);
    Relation beside =
        parts.size() == 1 ? execution.catalog().resolve(fact.schema(), parts.get(0)) : null;
    return beside != null
        ? beside
        : execution.binder().relation(new QualifiedName(parts, new Span(0, 0)));
  }

  private boolean isUnique(End end) {
    List<Integer> numbers = end.columns().stream().map(Attribute::number).toList();
    return ConstraintTables.of(end.table(), execution.catalog()).stream()
            .anyMatch(it -> it instanceof Constraint.Key && numbers.containsAll(it.columns()))
        || (end.table() instanceof MirroredTable mirror
            && mirror.remarks().rules().stream()
                .anyMatch(it -> it.check() == null && numbers.containsAll(it.columns())));
  }

  private static SeraiException malformed() {
    return SqlState.INVALID_PARAMETER_VALUE
        .error("a join must equate columns of one table with columns of another")
        .hint("Write joins = 'sale.store_id = store.id, sale.a = part.a AND sale.b = part.b'.");
  }
}
