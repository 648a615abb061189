package io.serai.modeling.vault.propose;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.serai.catalog.Attribute;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A table whose key is made of all its foreign keys, two or more, is a link. One that others refer
 * to is not, since links join only hubs.
 */
final class ManyToMany implements Rule {
  @Override
  public @Nullable Identity apply(Candidate table) {
    List<Attribute> key = table.primaryKey();
    List<Relationship> ends = new ArrayList<>(table.foreignKeys());
    Set<Attribute> referring = ends.stream().flatMap(it -> it.columns().stream()).collect(toSet());
    if (ends.size() < 2
        || !referring.equals(Set.copyOf(key))
        || ends.stream().anyMatch(it -> it.isOn(key))
        || !table.referrers().isEmpty()
        || table.wish(Wish.Topic.HUBS) != null) {
      return null;
    }
    ends.sort(
        Comparator.comparing(it -> it.columns().stream().mapToInt(key::indexOf).max().orElse(0)));
    String parents = ends.stream().map(it -> it.parent().name()).collect(joining(", "));
    return new Identity(
        Identity.Form.LINK,
        key,
        ends,
        "many-to-many: its key is made of foreign keys to " + parents,
        false);
  }
}
