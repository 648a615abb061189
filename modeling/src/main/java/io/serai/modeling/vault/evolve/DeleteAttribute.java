package io.serai.modeling.vault.evolve;

import io.serai.catalog.Attribute;
import io.serai.catalog.vault.Amendment.Operator;
import org.jspecify.annotations.Nullable;

/** A dropped column stays in its satellite with its history, and is NULL in later versions. */
final class DeleteAttribute implements AttributeRule {
  @Override
  public Operator operator() {
    return Operator.DELETE_ATTRIBUTE;
  }

  @Override
  public @Nullable String apply(AttributeChange change) {
    Attribute column = change.stored();
    if (column == null || change.proposed() != null) {
      return null;
    }
    change.table().retire(column.number());
    return change.called() + " is no longer loaded, and keeps its history";
  }
}
