package io.serai.catalog.vault;

import java.util.List;

/**
 * The combinations of hubs' keys that have occurred. Its hash key is that of all its ends' business
 * keys, in order.
 *
 * @param table the id of {@code link_<name>}, by which the model knows the link
 * @param hubs the hub at each end, in the order of the table's payload
 */
public record Link(long table, String name, List<Long> hubs) {
  public Link {
    hubs = List.copyOf(hubs);
  }
}
