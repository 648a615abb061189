package io.serai.warehouse.advice;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Utf8;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import io.serai.sql.syntax.Quoting;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The query of a view of totals.
 *
 * @param from its FROM and WHERE clauses, which are the same text for the same join
 */
record Summary(String from, Set<Long> tables, Set<Term> keys, Set<Term> measures) {
  /** Leaves room for a number within the 63 bytes of a name. */
  private static final int NAME_BYTES = 56;

  /** One that holds all that both do. They must have the same join. */
  Summary plus(Summary other) {
    return new Summary(
        from,
        tables,
        ImmutableSet.copyOf(Sets.union(keys, other.keys)),
        ImmutableSet.copyOf(Sets.union(measures, other.measures)));
  }

  String sql() {
    Set<String> names = new HashSet<>();
    List<String> items = new ArrayList<>();
    for (Term term : Sets.union(keys, measures)) {
      String name = Quoting.name(fresh(term.name(), names::add));
      boolean isNamed = term.sql().equals(name) || term.sql().endsWith("." + name);
      items.add(isNamed ? term.sql() : term.sql() + " AS " + name);
    }
    String groups = keys.stream().map(Term::sql).collect(joining(", ", "\nGROUP BY ", ""));
    return "SELECT " + String.join(", ", items) + "\n" + from + (keys.isEmpty() ? "" : groups);
  }

  /** The first of {@code name}, {@code name_2} and so on that can be taken. */
  static String fresh(String name, Predicate<String> take) {
    String stem = name;
    while (Utf8.encodedLength(stem) > NAME_BYTES) {
      stem = stem.substring(0, stem.offsetByCodePoints(stem.length(), -1));
    }
    String chosen = stem;
    for (int number = 2; !take.test(chosen); number++) {
      chosen = stem + "_" + number;
    }
    return chosen;
  }
}
