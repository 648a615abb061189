package io.serai.modeling.vault.propose;

import io.serai.catalog.Attribute;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The primary key is the business key, even one that holds a foreign key. That becomes a link too.
 */
final class PrimaryKey implements Rule {
  @Override
  public @Nullable Identity apply(Candidate table) {
    List<Attribute> key = table.primaryKey();
    if (key.isEmpty()) {
      return null;
    }
    String reason = key.size() == 1 ? "its primary key" : "its composite primary key";
    for (Relationship parent : table.foreignKeys()) {
      if (key.containsAll(parent.columns())) {
        reason +=
            (parent.isOn(key) ? ", one-to-one with " : ", which depends on ")
                + parent.parent().name();
        break;
      }
    }
    return Identity.hub(key, reason);
  }
}
