package io.serai.modeling.vault.propose;

import io.serai.catalog.IndexNames;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Gives out the names of a vault's tables and views, each once and within 63 bytes. */
final class Names {
  /** The prefixes of what a table or a relationship gets. The first is the longest of any. */
  static final List<String> TRACKED =
      List.of("current_", "pit_", "dim_", "bridge_", "tsat_", "sat_", "lsat_");

  private final Set<String> taken = new HashSet<>();

  /** The wanted stem, cut or numbered until it is free after each of the prefixes. */
  String stem(String wanted, List<String> prefixes) {
    String longest = TRACKED.get(0);
    UnaryOperator<String> bare = name -> name.substring(longest.length());
    String stem =
        bare.apply(
            IndexNames.choose(
                longest + wanted,
                "",
                "",
                name ->
                    prefixes.stream()
                        .anyMatch(prefix -> taken.contains(prefix + bare.apply(name)))));
    prefixes.forEach(prefix -> taken.add(prefix + stem));
    return stem;
  }

  /** The same for one whole name. */
  String whole(String wanted) {
    String name = IndexNames.choose(wanted, "", "", taken::contains);
    taken.add(name);
    return name;
  }
}
