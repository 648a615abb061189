package io.serai.modeling.vault.evolve;

import static java.util.Objects.requireNonNull;

import io.serai.catalog.vault.Amendment.Operator;
import org.jspecify.annotations.Nullable;

/** Old values may not fit a narrower type, so the history keeps its own. Current views cast. */
final class NarrowDomain implements AttributeRule {
  @Override
  public Operator operator() {
    return Operator.NARROW_DOMAIN;
  }

  @Override
  public @Nullable String apply(AttributeChange change) {
    if (!change.fits() || !change.isRetyped() || change.sourceHoldsAll()) {
      return null;
    }
    return "%s stays %s, and is read as %s"
        .formatted(
            change.called(),
            requireNonNull(change.stored()).type(),
            requireNonNull(change.is()).type());
  }
}
