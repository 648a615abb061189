package io.serai.sql.planner.join;

import io.serai.core.type.Type;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.plan.SearchKey;
import io.serai.sql.plan.SearchKey.Test;
import io.serai.sql.planner.rel.Equalities;
import io.serai.sql.planner.rel.Inequality;
import io.serai.sql.planner.rel.MatchJoin;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Conditions;
import io.serai.sql.planner.scalar.Keys;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Takes a {@link MatchJoin} apart into the keys and bounds that are computed on each side, and a
 * {@link KeyedMatch} that tests what is left on the pairs that they find.
 */
public final class MatchKeys {
  private final MatchJoin join;
  private final Select pairs;
  private final List<List<Part>> parts = List.of(new ArrayList<>(), new ArrayList<>());
  private final List<RexNode> rest;

  /** A part of one side's key, over the columns of the pair. */
  private record Part(RexNode value, Test test) {}

  private MatchKeys(MatchJoin join) {
    this.join = join;
    this.pairs = join.pairs();
    Equalities equalities = new Equalities(pairs);
    this.rest = new ArrayList<>(equalities.otherConditions());
    rest.sort(Conditions.SAFEST_FIRST);
    for (Map<Integer, RexNode> members : equalities.classes()) {
      addKey(members, equalities.isNullSafe(members) ? Test.NOT_DISTINCT : Test.EQUAL);
    }
    guard(0);
    guard(1);
    addBounds();
  }

  /**
   * The same rows by way of a {@link KeyedMatch}.
   *
   * @param source what to read in place of each input
   */
  public static RelNode of(MatchJoin join, UnaryOperator<RelNode> source) {
    return new MatchKeys(join).build(source);
  }

  private void addKey(Map<Integer, RexNode> members, Test test) {
    Type type = Keys.commonType(members.values().stream().map(RelTypes::typeOf).toList());
    members.forEach(
        (side, member) -> {
          RexNode value =
              Keys.hasVariants(type) ? Keys.canonical(Rexes.relabel(member, type)) : member;
          parts.get(side).add(new Part(value, test));
        });
  }

  /**
   * A row that fails a condition on its own side gets a NULL key. So the key alone still says
   * whether it has a match, and a key that can fail is not computed for it.
   */
  private void guard(int side) {
    List<Part> own = parts.get(side);
    boolean keyCanFail = own.stream().anyMatch(part -> Scalars.canFail(part.value()));
    List<RexNode> guards =
        rest.stream()
            .filter(it -> (pairs.inputsOf(it) & ~(1L << side)) == 0)
            .filter(it -> keyCanFail || !Scalars.canFail(it))
            .toList();
    if (guards.isEmpty()) {
      return;
    }
    rest.removeAll(guards);
    if (own.stream().noneMatch(part -> part.test() == Test.EQUAL)) {
      parts.forEach(key -> key.add(new Part(Scalars.TRUE, Test.EQUAL)));
    }
    Part strict = own.stream().filter(it -> it.test() == Test.EQUAL).findFirst().orElseThrow();
    own.replaceAll(
        part ->
            part.equals(strict) || Scalars.canFail(part.value())
                ? new Part(onlyIf(guards, part.value()), part.test())
                : part);
  }

  /** AND would go on after a NULL, so each guard that can fail gets a CASE of its own. */
  private static RexNode onlyIf(List<RexNode> guards, RexNode value) {
    if (guards.isEmpty()) {
      return value;
    }
    int first = 1;
    while (first < guards.size() && !Scalars.canFail(guards.get(first))) {
      first++;
    }
    Type type = RelTypes.typeOf(value);
    return Rexes.caseOf(
        type,
        List.of(
            Rexes.and(guards.subList(0, first)),
            onlyIf(guards.subList(first, guards.size()), value),
            Scalars.nullOf(type)));
  }

  private void addBounds() {
    List<Inequality> all = new ArrayList<>();
    for (RexNode condition : rest) {
      Inequality bound = Inequality.across(pairs, condition);
      if (bound != null && !isKey(bound)) {
        all.add(bound);
      }
    }
    for (Inequality bound : Inequality.narrowest(all, side -> pairs.onlyInputOf(side) == 1)) {
      parts.get(pairs.onlyInputOf(bound.low())).add(new Part(bound.low(), bound.test(true)));
      parts.get(pairs.onlyInputOf(bound.high())).add(new Part(bound.high(), bound.test(false)));
      rest.removeIf(condition -> bound.equals(Inequality.of(condition)));
    }
  }

  /** An index has no order within a column that it hashes. */
  private boolean isKey(Inequality bound) {
    return parts.stream()
        .flatMap(List::stream)
        .anyMatch(part -> part.value().equals(bound.low()) || part.value().equals(bound.high()));
  }

  private RelNode build(UnaryOperator<RelNode> source) {
    ImmutableBitSet shown =
        ImmutableBitSet.range(join.kind().isOuter() ? pairs.outputs().size() : join.leftWidth());
    ImmutableBitSet used = shown.union(Scalars.columns(rest));
    List<RexNode> columns = new ArrayList<>();
    List<RelNode> inputs = new ArrayList<>();
    List<SearchKey> keys = new ArrayList<>();
    for (int side = 0; side < 2; side++) {
      List<RexNode> kept = kept(side, used);
      int offset = pairs.offset(side);
      inputs.add(
          Select.from(source.apply(join.getInput(side)))
              .withOutputs(Scalars.move(kept, column -> column - offset))
              .toRel());
      keys.add(
          new SearchKey(
              parts.get(side).stream()
                  .map(part -> new SearchKey.Part(kept.indexOf(part.value()), part.test()))
                  .toList()));
      columns.addAll(kept);
    }
    List<Integer> positions = pairs.outputs().stream().map(columns::indexOf).toList();
    RelNode match = new KeyedMatch(join.kind(), inputs, keys, Scalars.move(rest, positions::get));
    List<RexNode> outputs = new ArrayList<>();
    shown.forEachInt(column -> outputs.add(Rexes.column(match, positions.get(column))));
    if (join.kind() == MatchJoin.Kind.MARK) {
      outputs.add(Rexes.column(match, match.getRowType().getFieldCount() - 1));
    }
    return Select.from(match).withOutputs(outputs).toRel();
  }

  /** In the input's own order, so that joins that want the same of it can share an index. */
  private List<RexNode> kept(int side, ImmutableBitSet used) {
    Set<RexNode> kept = new LinkedHashSet<>();
    parts.get(side).forEach(part -> kept.add(part.value()));
    used.intersect(pairs.columnsOf(side)).forEachInt(at -> kept.add(pairs.outputs().get(at)));
    return kept.stream()
        .sorted(Comparator.comparingInt(column -> Scalars.columns(column).nextSetBit(0)))
        .toList();
  }
}
