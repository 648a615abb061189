package io.serai.warehouse.keep;

import io.serai.catalog.Catalog;
import io.serai.catalog.MirroredTable;
import io.serai.catalog.Relation;
import io.serai.core.remote.Keep;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the tables whose rows the warehouse does not hold. */
public final class Unkept {
  private Unkept() {}

  /** Null if the relation is any other. */
  public static @Nullable MirroredTable table(long relation, Catalog catalog) {
    return catalog.keepOf(relation) == Keep.COPY
        ? null
        : (MirroredTable) catalog.relation(relation);
  }

  /** Those that a relation rests on, however indirectly. */
  public static List<MirroredTable> behind(Relation relation, Catalog catalog) {
    if (!isAnyIn(catalog)) {
      return List.of();
    }
    return catalog.upstream(List.of(relation)).stream()
        .flatMap(input -> Stream.ofNullable(table(input.id(), catalog)))
        .toList();
  }

  public static boolean isAnyIn(Catalog catalog) {
    return catalog.sources().stream().anyMatch(source -> source.keep() != Keep.COPY);
  }

  /** The option as a message quotes it. */
  public static String option(Keep keep) {
    return Keep.OPTION + " = '" + keep + "'";
  }
}
