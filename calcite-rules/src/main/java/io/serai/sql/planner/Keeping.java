package io.serai.sql.planner;

import io.serai.core.remote.Keep;
import java.util.List;
import java.util.function.LongFunction;

/**
 * How much the warehouse stores of the relations that a view reads.
 *
 * @param view its id, which tells its own state from that of other views
 * @param modes by relation id; {@code COPY} for all that is stored
 * @param indexes by the id of a table that is not stored, the column ids of each index in its
 *     source
 */
public record Keeping(
    long view, LongFunction<Keep> modes, LongFunction<List<List<Integer>>> indexes) {

  /** Every relation is stored. */
  public static final Keeping COPIES = new Keeping(0, relation -> Keep.COPY);

  /** Where no index is known but the tables' keys. */
  public Keeping(long view, LongFunction<Keep> modes) {
    this(view, modes, relation -> List.of());
  }

  public Keep of(long relation) {
    return modes.apply(relation);
  }
}
