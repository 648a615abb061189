package io.serai.warehouse.advice;

import static java.util.Objects.requireNonNull;

import io.serai.catalog.Catalog;
import io.serai.catalog.Relation;
import io.serai.catalog.RepositoryTable;
import io.serai.core.type.Type;
import io.serai.sql.algebra.Aggregation;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.RelationScan;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.explain.ExpressionText;
import io.serai.sql.planner.rel.MatchJoin;
import io.serai.sql.syntax.Quoting;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/**
 * Turns an aggregate over joined tables into a summary that would answer it whatever its constants
 * are: what it filters on becomes a key, and its aggregates become ones that can be added up.
 */
final class Generalization {
  private static final Pattern UNIT = Pattern.compile("\\w+\\('(\\w+)', ");

  /** EXPLAIN writes it as a call, which the parser does not take. */
  private static final Pattern EXTRACT = Pattern.compile("extract\\('(\\w+)', ");

  private final Catalog catalog;
  private final boolean qualifies;
  private final Set<String> aliases = new HashSet<>();
  private final Set<Long> ids = new LinkedHashSet<>();
  private final SortedSet<String> tables = new TreeSet<>();
  private final List<String> outerJoins = new ArrayList<>();
  private final SortedSet<String> conditions = new TreeSet<>();
  private final Set<Term> filtered = new LinkedHashSet<>();

  private Generalization(Catalog catalog, boolean qualifies) {
    this.catalog = catalog;
    this.qualifies = qualifies;
  }

  /** One for each of a query's aggregates that reads only tables, filters and joins. */
  static List<Summary> allIn(RelNode node, Catalog catalog) {
    if (node instanceof Aggregate aggregate && isPlain(aggregate.getInput(), catalog)) {
      Summary summary = new Generalization(catalog, joins(node)).of(aggregate);
      return summary == null ? List.of() : List.of(summary);
    }
    return node.getInputs().stream().flatMap(input -> allIn(input, catalog).stream()).toList();
  }

  private static boolean isPlain(RelNode node, Catalog catalog) {
    if (node instanceof RelationScan scan) {
      Relation relation = catalog.relation(scan.stored().id());
      return relation != null && !(relation instanceof RepositoryTable);
    }
    boolean isJoin =
        node instanceof Join
            || (node instanceof MatchJoin outer
                && outer.kind() == MatchJoin.Kind.LEFT
                && isTable(outer.right()));
    return (isJoin || node instanceof Project || node instanceof Filter)
        && node.getInputs().stream().allMatch(input -> isPlain(input, catalog));
  }

  private static boolean isTable(RelNode node) {
    return node instanceof RelationScan
        || (node instanceof Project project && project.isMapping() && isTable(project.getInput()));
  }

  private static boolean joins(RelNode node) {
    return node.getInputs().size() > 1 || node.getInputs().stream().anyMatch(Generalization::joins);
  }

  private @Nullable Summary of(Aggregate aggregate) {
    List<Term> columns = columns(aggregate.getInput(), tables);
    Set<Term> keys = new LinkedHashSet<>();
    aggregate.getGroupSet().forEach(key -> keys.add(columns.get(key)));
    keys.addAll(filtered);
    Set<Term> measures = new LinkedHashSet<>(List.of(new Term("count(*)", "row_count")));
    for (AggregateCall call : aggregate.getAggCallList()) {
      List<Term> arguments = call.getArgList().stream().map(columns::get).toList();
      Aggregation function = Aggregation.of(call);
      if (call.isDistinct()) {
        keys.addAll(arguments);
      } else if (arguments.size() > 1) {
        return null;
      } else if (function == Aggregation.AVG) {
        measures.add(measure(Aggregation.SUM, arguments.get(0)));
        measures.add(measure(Aggregation.COUNT, arguments.get(0)));
      } else if (!arguments.isEmpty() && function != Aggregation.GROUPING) {
        measures.add(measure(function, arguments.get(0)));
      }
    }
    return new Summary(from(), ids, keys, measures);
  }

  private String from() {
    StringBuilder text = new StringBuilder("FROM ");
    text.append(String.join(outerJoins.isEmpty() ? ", " : " CROSS JOIN ", tables));
    outerJoins.forEach(join -> text.append("\nLEFT JOIN ").append(join));
    return conditions.isEmpty()
        ? text.toString()
        : text + "\nWHERE " + String.join(" AND ", conditions);
  }

  /** The node's columns. Its tables go to the given list. */
  private List<Term> columns(RelNode node, SortedSet<String> from) {
    if (node instanceof RelationScan scan) {
      return table(scan, from);
    }
    List<Term> input = new ArrayList<>(columns(node.getInput(0), from));
    if (node instanceof Project project) {
      return project.getProjects().stream().map(it -> term(it, input)).toList();
    }
    if (node instanceof Filter filter) {
      restrict(filter.getCondition(), input);
    } else if (node instanceof Join join) {
      input.addAll(columns(join.getRight(), from));
      restrict(join.getCondition(), input);
    } else if (node instanceof MatchJoin outer) {
      SortedSet<String> right = new TreeSet<>();
      input.addAll(columns(outer.right(), right));
      outerJoins.add(right.first() + " ON " + term(Rexes.and(outer.conditions()), input).sql());
    }
    return input;
  }

  private List<Term> table(RelationScan scan, SortedSet<String> from) {
    Relation relation = requireNonNull(catalog.relation(scan.stored().id()));
    String alias = Summary.fresh(relation.name(), aliases::add);
    String name = Quoting.name(relation.schema(), relation.name());
    ids.add(relation.id());
    from.add(alias.equals(relation.name()) ? name : name + " AS " + Quoting.name(alias));
    return scan.stored().layout().columnIds().stream()
        .map(id -> relation.column(id).name())
        .map(it -> new Term(qualifies ? Quoting.name(alias, it) : Quoting.name(it), it))
        .toList();
  }

  /** What equates columns stays a condition. */
  private void restrict(RexNode condition, List<Term> input) {
    for (RexNode part : RelOptUtil.conjunctions(condition)) {
      if (part.isA(SqlKind.EQUALS) && variables(part).size() == 2) {
        List<String> sides =
            variables(part).stream().map(it -> term(it, input).sql()).sorted().toList();
        conditions.add(String.join(" = ", sides));
      } else {
        tested(part).forEach(it -> filtered.add(term(it, input)));
      }
    }
  }

  /** The expressions that a condition compares with constants, or with each other. */
  private static Stream<RexNode> tested(RexNode condition) {
    if (condition instanceof RexCall && RelTypes.typeOf(condition).equals(Type.BOOLEAN)) {
      return variables(condition).stream().flatMap(Generalization::tested);
    }
    return Stream.of(condition).filter(Generalization::varies);
  }

  private static List<RexNode> variables(RexNode call) {
    return ((RexCall) call).getOperands().stream().filter(Generalization::varies).toList();
  }

  private static boolean varies(RexNode expression) {
    return !RelOptUtil.InputFinder.bits(expression).isEmpty();
  }

  private static Term term(RexNode expression, List<Term> input) {
    if (expression instanceof RexInputRef column) {
      return input.get(column.getIndex());
    }
    List<String> names = new ArrayList<>();
    RelOptUtil.InputFinder.bits(expression).forEach(it -> names.add(input.get(it).name()));
    String sql = ExpressionText.of(expression, column -> operand(input.get(column).sql()));
    Matcher unit = UNIT.matcher(sql);
    if (unit.lookingAt()) {
      names.add(unit.group(1));
    }
    return new Term(
        EXTRACT.matcher(sql).replaceAll("extract($1 FROM "),
        names.isEmpty() ? "value" : String.join("_", names));
  }

  private static String operand(String sql) {
    return sql.contains(" ") ? "(" + sql + ")" : sql;
  }

  private static Term measure(Aggregation function, Term argument) {
    return new Term(function + "(" + argument.sql() + ")", function + "_" + argument.name());
  }
}
