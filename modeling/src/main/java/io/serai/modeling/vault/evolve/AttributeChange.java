package io.serai.modeling.vault.evolve;

import static java.util.Objects.requireNonNull;

import io.serai.catalog.Attribute;
import io.serai.catalog.VaultTable;
import io.serai.core.value.Value;
import io.serai.sql.evolution.RenamedLabels;
import org.jspecify.annotations.Nullable;

/**
 * The column of a business key or an attribute, before a change and after it.
 *
 * @param stored null if it is new
 * @param proposed null if no column of the source fills it any more
 * @param was the source's column before the change, if that is known
 * @param is the source's column now
 * @param fill what the source's rows held in a new column when it was added
 */
record AttributeChange(
    Reshaping table,
    @Nullable Attribute stored,
    @Nullable Attribute proposed,
    @Nullable Attribute was,
    @Nullable Attribute is,
    @Nullable Value fill,
    RenamedLabels labels) {
  /** Such as "sat_customer.city". */
  String called() {
    return table.name() + "." + requireNonNull(proposed == null ? stored : proposed).name();
  }

  /** Whether the vault's column can stay as it is, and take all that the source may now hold. */
  boolean fits() {
    if (stored == null || proposed == null) {
      return false;
    }
    return table.stored().role() == VaultTable.Role.HUB
        ? Domains.holds(stored.type(), proposed.type())
        : Domains.takes(stored.type(), proposed.type());
  }

  boolean isRetyped() {
    return was != null && is != null && !was.type().equals(is.type());
  }

  /** Whether the source's column has lost none of its possible values. */
  boolean sourceHoldsAll() {
    return was != null && is != null && Domains.holds(is.type(), was.type());
  }
}
