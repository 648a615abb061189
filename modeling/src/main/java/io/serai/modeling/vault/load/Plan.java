package io.serai.modeling.vault.load;

import com.google.common.collect.Iterables;
import io.serai.catalog.Catalog;
import io.serai.catalog.vault.Vault;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What loads the vaults of one catalog.
 *
 * @param faults by the id of each vault whose model could not be made sense of, the cause
 */
record Plan(Catalog catalog, List<Feed> feeds, Map<Long, Throwable> faults) {
  static Plan of(Catalog catalog) {
    List<Feed> feeds = new ArrayList<>();
    Map<Long, Throwable> faults = new HashMap<>();
    for (Vault vault : catalog.vaults().all()) {
      try {
        feeds.addAll(vault.failure() == null ? Feed.allOf(catalog, vault) : List.of());
      } catch (RuntimeException fault) {
        faults.put(vault.id(), fault);
      }
    }
    return new Plan(catalog, feeds, faults);
  }

  /** The place of the feed of the same vault from the same table, or -1. */
  int placeOf(Feed other) {
    return Iterables.indexOf(
        feeds, it -> it.vault.id() == other.vault.id() && it.source.id() == other.source.id());
  }
}
