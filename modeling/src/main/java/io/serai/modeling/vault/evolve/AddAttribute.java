package io.serai.modeling.vault.evolve;

import io.serai.catalog.Attribute;
import io.serai.catalog.vault.Amendment.Operator;
import org.jspecify.annotations.Nullable;

/** A new column joins its satellite. The versions so far hold its default, so none is added. */
final class AddAttribute implements AttributeRule {
  @Override
  public Operator operator() {
    return Operator.ADD_ATTRIBUTE;
  }

  @Override
  public @Nullable String apply(AttributeChange change) {
    Attribute column = change.proposed();
    if (change.stored() != null || column == null) {
      return null;
    }
    change.table().add(column, change.fill());
    return change.called() + " is added, of type " + column.type();
  }
}
