package io.serai.sql.planner.lower;

import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.sql.algebra.Comparison;
import io.serai.sql.algebra.Exprs;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.plan.Term;
import io.serai.sql.planner.rel.Inequality;
import io.serai.sql.planner.rel.NaturalJoin;
import io.serai.sql.planner.rel.NaturalJoin.Lookup;
import io.serai.sql.planner.scalar.Keys;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Turns a join's variables into positions. Each condition is tested as soon as its variables are
 * there, and each variable is dropped after its last use.
 */
final class Terms {
  private Terms() {}

  static List<Term> of(NaturalJoin join) {
    return IntStream.range(0, join.getInputs().size()).mapToObj(i -> term(join, i)).toList();
  }

  private static Term term(NaturalJoin join, int changed) {
    List<Lookup> lookups = join.terms().get(changed);
    List<RexNode> pending = new ArrayList<>(join.conditions());
    List<Integer> running = join.variables(changed);
    List<Term.Probe> probes = new ArrayList<>();
    for (Lookup lookup : lookups) {
      List<Integer> matched = join.variables(lookup.input());
      List<Integer> both = new ArrayList<>(running);
      both.addAll(matched);
      ImmutableBitSet present = ImmutableBitSet.of(both);

      List<RexNode> conditions = equalitiesBeyondKey(join, lookup, running);
      List<RexNode> ready =
          pending.stream().filter(it -> present.contains(Scalars.columns(it))).toList();
      pending.removeAll(ready);
      ready.stream()
          .filter(it -> !isBound(it, lookup))
          .forEach(it -> conditions.add(Scalars.move(it, both::indexOf)));

      List<Lookup> later = lookups.subList(probes.size() + 1, lookups.size());
      List<Integer> next =
          later.isEmpty()
              ? join.outputs()
              : needed(join, pending, later).intersect(present).asList();
      probes.add(
          new Term.Probe(
              lookup.input(),
              join.indexKey(lookup),
              probeVariables(lookup, matched).map(running::indexOf).toList(),
              conditions.stream().map(Exprs::toExpr).toList(),
              next.stream().map(both::indexOf).toList()));
      running = next;
    }
    return new Term(List.copyOf(probes));
  }

  private static boolean isBound(RexNode condition, Lookup lookup) {
    return lookup.bounds().stream().anyMatch(bound -> bound.equals(Inequality.of(condition)));
  }

  /** The variable of the running row for each part of the index's key. */
  private static Stream<Integer> probeVariables(Lookup lookup, List<Integer> matched) {
    return Stream.concat(
        matched.stream().filter(lookup.key()::get),
        lookup.bounds().stream()
            .flatMap(bound -> Stream.of(bound.low(), bound.high()))
            .map(Keys::columnOf)
            .filter(variable -> !matched.contains(variable)));
  }

  private static List<RexNode> equalitiesBeyondKey(
      NaturalJoin join, Lookup lookup, List<Integer> running) {
    List<Integer> matched = join.variables(lookup.input());
    List<Type> types = RelTypes.typesOf(join.getInput(lookup.input()));
    List<RexNode> equalities = new ArrayList<>();
    for (int column = 0; column < matched.size(); column++) {
      int variable = matched.get(column);
      if (running.contains(variable) && !lookup.key().get(variable)) {
        Type type = types.get(column);
        Type compared = type.kind() == Kind.VARCHAR ? Type.TEXT : type;
        RexNode a = Rexes.relabel(Rexes.column(running.indexOf(variable), type), compared);
        RexNode b = Rexes.relabel(Rexes.column(running.size() + column, type), compared);
        equalities.add(
            join.nullSafe().get(variable)
                ? Keys.notDistinct(a, b)
                : Rexes.compare(Comparison.EQUAL, a, b));
      }
    }
    return equalities;
  }

  private static ImmutableBitSet needed(
      NaturalJoin join, List<RexNode> pending, List<Lookup> later) {
    ImmutableBitSet.Builder needed = Scalars.columns(pending).rebuild().addAll(join.outputs());
    later.forEach(lookup -> needed.addAll(join.variables(lookup.input())));
    return needed.build();
  }
}
