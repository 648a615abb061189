package io.serai.sql.planner;

import io.serai.core.remote.Keep;
import io.serai.sql.algebra.RelationScan;
import io.serai.sql.plan.Clock;
import io.serai.sql.plan.KeptTable;
import io.serai.sql.planner.rel.Nodes;
import java.util.List;
import java.util.function.LongFunction;
import org.apache.calcite.rel.RelNode;

/**
 * How much the warehouse stores of the relations that a view reads.
 *
 * @param view its id, which tells its own state from that of other views
 * @param modes by relation id; {@code COPY} for all that is stored
 * @param indexes by the id of a table that is not stored, the column ids of each index in its
 *     source
 */
public record Keeping(
    long view,
    LongFunction<Keep> modes,
    LongFunction<List<List<Integer>>> indexes,
    Promises promises) {

  /** Every relation is stored. */
  public static final Keeping COPIES = new Keeping(0, relation -> Keep.COPY);

  /** Where no index is known but the tables' keys. */
  public Keeping(long view, LongFunction<Keep> modes) {
    this(view, modes, relation -> List.of(), Promises.NONE);
  }

  /** As {@link #modes}, but the clock and kept tables are stored too. */
  public Keep of(long relation) {
    return relation == Clock.RELATION || KeptTable.owns(relation)
        ? Keep.COPY
        : modes.apply(relation);
  }

  public Keep of(RelationScan scan) {
    return of(scan.stored().id());
  }

  /** Whether the warehouse lacks a relation's rows. */
  public boolean lacks(long relation) {
    return of(relation) != Keep.COPY;
  }

  /** Whether a node scans a table of some mode. */
  public boolean isReadBy(RelNode node, Keep mode) {
    return Nodes.all(node).stream()
        .anyMatch(it -> it instanceof RelationScan scan && of(scan) == mode);
  }
}
