package io.serai.warehouse.engine;

import io.serai.catalog.Catalog;
import io.serai.maintenance.timeline.Changeset;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A catalog that has yet to commit.
 *
 * @param reshapes what the tables that follow others undergo. They run first, and must not fail.
 * @param writes what must commit with it, such as rows of the repository. They run once its tables
 *     exist, and must not fail.
 */
public record Draft(
    Catalog catalog, List<Consumer<Changeset>> reshapes, List<Consumer<Changeset>> writes) {
  public static Draft of(Catalog catalog) {
    return new Draft(catalog, List.of(), List.of());
  }

  public Draft with(Catalog next) {
    return new Draft(next, reshapes, writes);
  }

  public Draft with(UnaryOperator<Catalog> change) {
    return with(change.apply(catalog));
  }

  public Draft writing(Consumer<Changeset> write) {
    return new Draft(catalog, reshapes, Stream.concat(writes.stream(), Stream.of(write)).toList());
  }

  public Draft reshaping(Consumer<Changeset> reshape) {
    return new Draft(
        catalog, Stream.concat(reshapes.stream(), Stream.of(reshape)).toList(), writes);
  }
}
