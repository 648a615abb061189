package io.serai.modeling.vault.propose;

import io.serai.catalog.Attribute;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** If all other tables know a row by the same unique columns, those are its business key. */
final class ReferencedKey implements Rule {
  @Override
  public @Nullable Identity apply(Candidate table) {
    if (table.referrers().isEmpty()) {
      return null;
    }
    List<Attribute> used = table.referrers().get(0).referenced();
    Set<Attribute> columns = Set.copyOf(used);
    boolean applies =
        !columns.equals(Set.copyOf(table.primaryKey()))
            && used.stream().allMatch(table.table()::isStarred)
            && table.referrers().stream()
                .allMatch(it -> Set.copyOf(it.referenced()).equals(columns));
    return applies
        ? Identity.hub(used, "every foreign key to it refers to these unique columns")
        : null;
  }
}
