package io.serai.modeling.vault.evolve;

import io.serai.catalog.Relation;
import io.serai.catalog.vault.Mapping;
import org.jspecify.annotations.Nullable;

/**
 * One source table's part in a vault, before a change and after it.
 *
 * @param stored null if the table is new to the vault; it may be a dropped namesake's
 * @param proposed null if the table has left
 * @param was the table before the change, if it was there
 * @param goesOn whether the stored satellites take its further history
 */
record Level(
    @Nullable Mapping stored,
    @Nullable Mapping proposed,
    @Nullable Relation was,
    @Nullable Relation is,
    boolean goesOn) {
  boolean wasLoading() {
    return stored != null && stored.state() != Mapping.State.RETIRED;
  }

  /** Whether both mappings are of one table, so that its columns' numbers can be compared. */
  boolean isSameTable() {
    return stored != null && proposed != null && stored.source() == proposed.source();
  }

  /** Whether the table loaded the vault before the change, and does after it. */
  boolean staysIn() {
    return wasLoading() && isSameTable();
  }

  boolean startsAnew() {
    return stored != null && proposed != null && !goesOn;
  }

  /** Whether its key is made of another number of hubs' keys. */
  boolean changesForm() {
    return stored != null && proposed != null && stored.keys().size() != proposed.keys().size();
  }

  @Nullable Relation table() {
    return is == null ? was : is;
  }
}
