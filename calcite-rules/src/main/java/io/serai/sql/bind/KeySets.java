package io.serai.sql.bind;

import io.serai.core.error.SqlState;
import io.serai.sql.syntax.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;
import org.apache.calcite.util.ImmutableBitSet;

/** Writes a GROUP BY out as a list of sets of keys. A plain one has a single set. */
final class KeySets {
  private static final int MAX_SETS = 4096;
  private static final int MAX_CUBE = 12;

  private final ToIntFunction<Expression> keys;

  private KeySets(ToIntFunction<Expression> keys) {
    this.keys = keys;
  }

  /**
   * The sets, of which there is at least one.
   *
   * @param keys binds a key and gives its number
   */
  static List<ImmutableBitSet> of(List<Expression> groupBy, ToIntFunction<Expression> keys) {
    return new KeySets(keys).product(groupBy);
  }

  private List<ImmutableBitSet> product(List<Expression> items) {
    List<ImmutableBitSet> sets = List.of(ImmutableBitSet.of());
    for (Expression item : items) {
      sets = combine(sets, setsOf(item), item);
    }
    return sets;
  }

  private List<ImmutableBitSet> setsOf(Expression item) {
    if (item instanceof Expression.Row row) {
      return product(row.fields());
    }
    if (!(item instanceof Expression.GroupingSets sets)) {
      return List.of(ImmutableBitSet.of(keys.applyAsInt(item)));
    }
    return switch (sets.kind()) {
      case DISTINCT -> product(sets.items()).stream().distinct().toList();
      case GROUPING_SETS -> concatenation(sets);
      case ROLLUP -> prefixes(sets);
      case CUBE -> subsets(sets);
    };
  }

  private List<ImmutableBitSet> concatenation(Expression.GroupingSets syntax) {
    List<ImmutableBitSet> sets = new ArrayList<>();
    for (Expression item : syntax.items()) {
      sets.addAll(setsOf(item));
      checkCount(sets.size(), syntax);
    }
    return sets;
  }

  private List<ImmutableBitSet> prefixes(Expression.GroupingSets syntax) {
    checkCount(syntax.items().size() + 1, syntax);
    List<ImmutableBitSet> sets = new ArrayList<>(List.of(ImmutableBitSet.of()));
    for (Expression item : syntax.items()) {
      sets.add(0, sets.get(0).union(setsOf(item).get(0)));
    }
    return sets;
  }

  private List<ImmutableBitSet> subsets(Expression.GroupingSets syntax) {
    if (syntax.items().size() > MAX_CUBE) {
      throw SqlState.TOO_MANY_COLUMNS
          .error("CUBE is limited to " + MAX_CUBE + " elements")
          .at(syntax.position());
    }
    List<ImmutableBitSet> sets = List.of(ImmutableBitSet.of());
    for (Expression item : syntax.items()) {
      sets = combine(sets, List.of(setsOf(item).get(0), ImmutableBitSet.of()), syntax);
    }
    return sets;
  }

  private static List<ImmutableBitSet> combine(
      List<ImmutableBitSet> left, List<ImmutableBitSet> right, Expression where) {
    checkCount(left.size() * right.size(), where);
    return left.stream().flatMap(set -> right.stream().map(set::union)).toList();
  }

  private static void checkCount(int sets, Expression where) {
    if (sets > MAX_SETS) {
      throw SqlState.STATEMENT_TOO_COMPLEX
          .error("too many grouping sets present (maximum " + MAX_SETS + ")")
          .at(where.position());
    }
  }
}
