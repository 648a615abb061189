package io.serai.modeling.vault.evolve;

import io.serai.catalog.Attribute;
import io.serai.catalog.vault.Amendment.Operator;
import org.jspecify.annotations.Nullable;

/** The whole history takes a type that holds every value of the old one. */
final class WidenDomain implements AttributeRule {
  @Override
  public Operator operator() {
    return Operator.WIDEN_DOMAIN;
  }

  @Override
  public @Nullable String apply(AttributeChange change) {
    Attribute stored = change.stored();
    Attribute proposed = change.proposed();
    if (stored == null || proposed == null) {
      return null;
    }
    if (!proposed.type().equals(stored.type()) && Domains.holds(proposed.type(), stored.type())) {
      change.table().convert(stored.number(), proposed.type());
      return "%s goes from %s to %s".formatted(change.called(), stored.type(), proposed.type());
    }
    return change.fits() && change.isRetyped() && change.sourceHoldsAll()
        ? "%s is wide enough as %s".formatted(change.called(), stored.type())
        : null;
  }
}
