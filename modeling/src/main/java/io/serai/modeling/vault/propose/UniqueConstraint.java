package io.serai.modeling.vault.propose;

import static java.util.Objects.requireNonNull;

import io.serai.catalog.Attribute;
import io.serai.catalog.Constraint;
import io.serai.catalog.LocalTable;
import io.serai.catalog.MirroredTable;
import io.serai.catalog.Relation;
import io.serai.core.source.Remarks;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Without a primary key, the shortest UNIQUE constraint serves. One that allows NULL comes last.
 */
final class UniqueConstraint implements Rule {
  @Override
  public @Nullable Identity apply(Candidate table) {
    Relation relation = table.table();
    List<Attribute> kept = table.columns();
    return numbers(relation)
        .map(key -> key.stream().map(number -> requireNonNull(relation.numbered(number))).toList())
        .filter(key -> !key.isEmpty() && kept.containsAll(key))
        .min(
            Comparator.<List<Attribute>, Boolean>comparing(
                    key -> !key.stream().allMatch(Attribute::notNull))
                .thenComparing(List::size))
        .map(key -> Identity.hub(key, "it has no primary key, but these columns are UNIQUE"))
        .orElse(null);
  }

  private static Stream<List<Integer>> numbers(Relation table) {
    return table instanceof MirroredTable mirror
        ? mirror.remarks().rules().stream()
            .filter(it -> it.check() == null)
            .map(Remarks.Rule::columns)
        : LocalTable.like(table).constraints(Constraint.Key.class).stream()
            .map(Constraint.Key::columns);
  }
}
