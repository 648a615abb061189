package io.serai.modeling.vault.propose;

import io.serai.catalog.Attribute;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * T24's multi-values and XML's repeating elements describe their record, so they go to a
 * multi-active satellite of its hub. Those of a record without a key get a hub of their own.
 */
final class NestedRows implements Rule {
  @Override
  public @Nullable Identity apply(Candidate table) {
    Relationship record =
        table.foreignKeys().stream().filter(Relationship::isNested).findAny().orElse(null);
    if (record == null) {
      return null;
    }
    List<Attribute> key = table.primaryKey();
    String within = "it repeats within the records of " + record.parent().qualifiedName();
    if (key.isEmpty()) {
      List<Attribute> place = new ArrayList<>(record.columns());
      table.columns().stream().filter(it -> it.name().endsWith("_position")).forEach(place::add);
      return Identity.hub(place, within + ", which have no key");
    }
    boolean onlyDescribes =
        table.foreignKeys().size() == 1
            && table.referrers().isEmpty()
            && table.wish(Wish.Topic.HUBS) == null
            && key.containsAll(record.columns());
    return onlyDescribes
        ? new Identity(Identity.Form.CHILD, key, List.of(record), within, false)
        : null;
  }
}
