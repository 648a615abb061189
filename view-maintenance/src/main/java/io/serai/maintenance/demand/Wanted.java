package io.serai.maintenance.demand;

import io.serai.core.column.Batch;
import io.serai.core.type.Type;
import io.serai.sql.plan.Expr;
import io.serai.sql.plan.SearchKey;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows that pass all of some restrictions. The first keys are those that a scan seeks. */
record Wanted(List<Restriction> restrictions) {
  static final Wanted ALL = new Wanted(List.of());

  /** The rows whose columns at some positions hold one of the given keys. NULL finds NULL. */
  static Wanted keys(List<Integer> positions, List<Type> rowTypes, Supply keys, Workspace space) {
    List<Type> types = positions.stream().map(rowTypes::get).toList();
    KeySet set = new KeySet(positions, new KeyValues(types, keys, space));
    return positions.isEmpty() && !set.isNothing() ? ALL : new Wanted(List.of(set));
  }

  /**
   * The rows that an index would find for any of some probes, and perhaps others.
   *
   * @param probes a column for each part of the key
   */
  static Wanted foundBy(SearchKey key, List<Type> rowTypes, Supply probes, Workspace space) {
    List<SearchKey.Part> parts = key.parts();
    int[] strict =
        IntStream.range(0, parts.size())
            .filter(i -> parts.get(i).test() != SearchKey.Test.NOT_DISTINCT)
            .toArray();
    Supply finding =
        probes.where(
            batch -> row -> Arrays.stream(strict).noneMatch(i -> batch.column(i).isNull(row)));
    int equalities = key.equalities().size();
    Wanted wanted =
        keys(
            key.positions().subList(0, equalities),
            rowTypes,
            finding.select(IntStream.range(0, equalities).boxed().toList()),
            space);
    for (int i = equalities; i < parts.size(); i++) {
      int position = parts.get(i).position();
      Range hull = Range.around(position, rowTypes.get(position), finding.select(List.of(i)));
      wanted =
          wanted.and(List.of(parts.get(i).test().isUpperBound() ? hull.upTo() : hull.onwards()));
    }
    return wanted;
  }

  boolean isAll() {
    return restrictions.isEmpty();
  }

  boolean isNothing() {
    return restrictions.stream().anyMatch(Restriction::isNothing);
  }

  Wanted and(List<? extends Restriction> more) {
    return new Wanted(Stream.concat(restrictions.stream(), more.stream()).distinct().toList());
  }

  Wanted and(Wanted other) {
    return and(other.restrictions);
  }

  /** Whether a row of NULLs is not wanted. */
  boolean rejectsNulls() {
    return restrictions.stream().anyMatch(it -> it.positions().stream().anyMatch(it::rejectsNull));
  }

  /** How narrow it seems: the more distinct keys, the fewer rows has each likely. */
  long narrowness() {
    return restrictions.stream()
        .mapToLong(
            it ->
                it instanceof KeySet keys ? keys.values().size() + keys.positions().size() + 1 : 1)
        .sum();
  }

  /** What is wanted of an input, given the expression of each output, or null if it has none. */
  Wanted through(IntFunction<@Nullable Expr> outputs, Workspace space) {
    return ALL.and(
        restrictions.stream().flatMap(it -> it.through(outputs, space).stream()).toList());
  }

  /** The same, where outputs are columns of the input, or else have a negative origin. */
  Wanted from(IntUnaryOperator origins, List<Type> inputTypes, Workspace space) {
    return through(
        position -> {
          int origin = origins.applyAsInt(position);
          return origin < 0 || origin >= inputTypes.size()
              ? null
              : new Expr.Input(origin, inputTypes.get(origin));
        },
        space);
  }

  Supply of(Supply rows) {
    return isAll() ? rows : rows.where(this::test);
  }

  Supply others(Supply rows) {
    return rows.where(batch -> test(batch).negate());
  }

  private IntPredicate test(Batch batch) {
    return restrictions.stream().map(it -> it.test(batch)).reduce(row -> true, IntPredicate::and);
  }
}
