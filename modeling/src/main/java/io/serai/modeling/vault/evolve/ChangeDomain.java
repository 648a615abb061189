package io.serai.modeling.vault.evolve;

import io.serai.catalog.Attribute;
import io.serai.catalog.vault.Amendment.Operator;
import org.jspecify.annotations.Nullable;

/**
 * Neither type holds the other. The history takes the new one where a value stays the same by it,
 * and a further column keeps all the values as they were.
 */
final class ChangeDomain implements AttributeRule {
  @Override
  public Operator operator() {
    return Operator.CHANGE_DOMAIN;
  }

  @Override
  public @Nullable String apply(AttributeChange change) {
    Attribute stored = change.stored();
    Attribute proposed = change.proposed();
    if (stored == null || proposed == null || change.fits()) {
      return null;
    }
    change.table().convertBeside(stored.number(), proposed.type());
    return "%s goes from %s to %s, and another column keeps the old values"
        .formatted(change.called(), stored.type(), proposed.type());
  }
}
