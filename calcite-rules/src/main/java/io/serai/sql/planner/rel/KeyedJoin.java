package io.serai.sql.planner.rel;

import io.serai.core.type.Type;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.scalar.Conditions;
import io.serai.sql.planner.scalar.Keys;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Takes a join apart into what is computed on each input, a {@link NaturalJoin}, and what is
 * computed on whole joined rows. Nothing that can fail is left in the middle part.
 */
public final class KeyedJoin {
  private final Select join;
  private final List<RexNode> columns;

  /**
   * For each column, its value in terms of variables. A plain column is the variable of its
   * position.
   */
  private final List<RexNode> values;

  private final List<List<Column>> keys = new ArrayList<>();

  private int nextVariable;

  /** Something that an input computes, and the variable that holds it. */
  private record Column(int variable, RexNode expression) {}

  private KeyedJoin(Select join) {
    this.join = join;
    this.columns = join.columns();
    this.nextVariable = columns.size();
    this.values = new ArrayList<>(columns);
    join.inputs().forEach(input -> keys.add(new ArrayList<>()));
  }

  /**
   * The three parts, as one node.
   *
   * @param source what to read in place of each input
   */
  public static RelNode of(Select join, UnaryOperator<RelNode> source) {
    return new KeyedJoin(join).build(source);
  }

  private RelNode build(UnaryOperator<RelNode> source) {
    Equalities equalities = new Equalities(join);
    ImmutableBitSet.Builder nullSafe = ImmutableBitSet.builder();
    for (Map<Integer, RexNode> members : equalities.classes()) {
      if (equalities.isNullSafe(members)) {
        nullSafe.set(nextVariable);
      }
      addKey(nextVariable++, members);
    }
    List<RexNode> early = new ArrayList<>();
    List<RexNode> late = new ArrayList<>();
    equalities.otherConditions().forEach(it -> (Scalars.canFail(it) ? late : early).add(it));
    // PostgreSQL meets a condition on fewer tables sooner.
    late.sort(
        Comparator.<RexNode>comparingInt(it -> Long.bitCount(join.inputsOf(it)))
            .thenComparing(Conditions.SAFEST_FIRST));
    List<List<RexNode>> guards = new ArrayList<>();
    for (int input = 0; input < keys.size(); input++) {
      guards.add(takeGuards(input, late));
    }

    List<RexNode> conditions = new ArrayList<>();
    early.forEach(condition -> conditions.add(overVariables(condition)));
    for (RexNode condition : late) {
      Inequality implied = Inequality.across(join, condition);
      if (implied != null && !joinsOneToOne(equalities, join.inputsOf(condition))) {
        conditions.add(implied.map(this::variableFor).toRex());
      }
    }
    Select above = join.withConditions(late).over(List.of(), values::get);
    ImmutableBitSet outputs =
        Scalars.columns(above.conditions()).union(Scalars.columns(above.outputs()));
    ImmutableBitSet used = outputs.union(Scalars.columns(conditions));
    List<RelNode> inputs = new ArrayList<>();
    List<List<Integer>> variables = new ArrayList<>();
    for (int input = 0; input < keys.size(); input++) {
      List<Column> kept = kept(input, used);
      int at = input;
      inputs.add(
          new Select(
                  List.of(source.apply(join.inputs().get(input))),
                  guards.get(input),
                  kept.stream().map(column -> join.within(at, column.expression())).toList())
              .toRel());
      variables.add(kept.stream().map(Column::variable).toList());
    }
    return new Select(
            List.of(
                new NaturalJoin(
                    inputs, variables, nullSafe.build(), conditions, outputs.asList(), List.of())),
            Scalars.move(above.conditions(), outputs::indexOf),
            Scalars.move(above.outputs(), outputs::indexOf))
        .toRel();
  }

  private void addKey(int variable, Map<Integer, RexNode> members) {
    Type type = Keys.commonType(members.values().stream().map(RelTypes::typeOf).toList());
    members.forEach(
        (input, member) -> {
          keys.get(input).add(new Column(variable, Keys.canonical(Rexes.relabel(member, type))));
          // Unless a canonical form has lost how the value was written, the key stands for it.
          if (member instanceof RexInputRef column && !Keys.hasVariants(type)) {
            values.set(
                column.getIndex(),
                Rexes.relabel(Rexes.column(variable, type), RelTypes.typeOf(column)));
          }
        });
  }

  /**
   * Whether the equalities between some inputs cover a key of each, so that no index needs more.
   */
  private boolean joinsOneToOne(Equalities equalities, long inputs) {
    List<Integer> all = ImmutableBitSet.valueOf(inputs).asList();
    return all.stream().allMatch(input -> equalities.identify(input, all));
  }

  /** Each side of an inequality between two inputs gets a variable, by which it can be indexed. */
  private RexNode overVariables(RexNode condition) {
    Inequality bound = Inequality.across(join, condition);
    return bound == null
        ? Scalars.substitute(condition, values::get)
        : bound.map(this::variableFor).toRex();
  }

  private RexNode variableFor(RexNode side) {
    if (side instanceof RexInputRef column) {
      return values.get(column.getIndex());
    }
    List<Column> computed = keys.get(join.onlyInputOf(side));
    Column column =
        computed.stream().filter(it -> it.expression().equals(side)).findAny().orElse(null);
    if (column == null) {
      column = new Column(nextVariable++, side);
      computed.add(column);
    }
    return Rexes.column(column.variable(), RelTypes.typeOf(side));
  }

  /** A key that can fail is computed only for rows that meet all conditions on its own input. */
  private List<RexNode> takeGuards(int input, List<RexNode> late) {
    if (keys.get(input).stream().noneMatch(key -> Scalars.canFail(key.expression()))) {
      return List.of();
    }
    List<RexNode> guards = late.stream().filter(it -> join.onlyInputOf(it) == input).toList();
    late.removeAll(guards);
    return guards.stream().map(guard -> join.within(input, guard)).toList();
  }

  /** In the input's own order, so that joins that want the same of it can share an index. */
  private List<Column> kept(int input, ImmutableBitSet used) {
    List<Column> kept = new ArrayList<>(keys.get(input));
    for (int column : used.intersect(join.columnsOf(input))) {
      kept.add(new Column(column, columns.get(column)));
    }
    kept.sort(Comparator.comparingInt(column -> Scalars.columns(column.expression()).nth(0)));
    return kept;
  }
}
