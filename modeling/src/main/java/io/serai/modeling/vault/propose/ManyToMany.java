package io.serai.modeling.vault.propose;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.serai.catalog.Attribute;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/**
 * A table whose key is made of all its foreign keys, two or more, is a link. One that others refer
 * to is not, since links join only hubs.
 */
final class ManyToMany {
  private ManyToMany() {}

  /** Takes the hub that the table would be, and gives it back unless the table is many-to-many. */
  static Identity insteadOf(Identity hub, Candidate table) {
    Set<Attribute> referring =
        table.foreignKeys().stream().flatMap(it -> it.columns().stream()).collect(toSet());
    List<Attribute> key = table.primaryKey().isEmpty() ? hub.key() : table.primaryKey();
    // In a table of nothing but foreign keys, one alone is unique only by chance.
    if (hub.isGuess() && referring.equals(Set.copyOf(table.columns()))) {
      key = table.columns();
    }
    return isLink(table, key, referring) ? link(table, key, hub.isGuess()) : hub;
  }

  private static boolean isLink(Candidate table, List<Attribute> key, Set<Attribute> referring) {
    return table.foreignKeys().size() >= 2
        && referring.equals(Set.copyOf(key))
        && table.foreignKeys().stream().noneMatch(it -> it.isOn(key))
        && table.referrers().isEmpty()
        && table.wish(Wish.Topic.HUBS) == null;
  }

  private static Identity link(Candidate table, List<Attribute> key, boolean isGuess) {
    List<Relationship> ends = new ArrayList<>(table.foreignKeys());
    ends.sort(
        Comparator.comparing(it -> it.columns().stream().mapToInt(key::indexOf).max().orElse(0)));
    String parents = ends.stream().map(it -> it.parent().name()).collect(joining(", "));
    return new Identity(
        Identity.Form.LINK,
        key,
        ends,
        "many-to-many: its key is made of foreign keys to " + parents,
        isGuess);
  }
}
