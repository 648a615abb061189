package io.serai.modeling.vault.evolve;

import io.serai.catalog.vault.Hub;
import io.serai.catalog.vault.Link;
import io.serai.catalog.vault.Mapping;
import io.serai.catalog.vault.Reference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The stored tables that the proposal does not continue. They stay in the vault, and are no longer
 * loaded. Those whose names are needed go to the archive, with all that hangs on them.
 */
final class Remains {
  private final Model stored;
  private final Succession succession;
  private final List<Mapping> mappings = new ArrayList<>();
  private final List<Reference> references = new ArrayList<>();
  private final Set<Long> leaving = new LinkedHashSet<>();

  /** Hubs and links that go too, unless something that stays hangs on them. */
  private final Set<Long> loosened = new LinkedHashSet<>();

  Remains(Model stored, Succession succession) {
    this.stored = stored;
    this.succession = succession;
    stored.vault().closed().stream()
        .filter(it -> !succession.isContinued(it.tracking()))
        .forEach(references::add);
  }

  void keep(Mapping retired) {
    mappings.add(retired);
  }

  void keep(Reference closed) {
    references.add(closed);
  }

  /** Gives the tables that may go with it. */
  List<Long> discard(Mapping mapping) {
    List<Long> tables = new ArrayList<>(List.of(mapping.target()));
    tables.addAll(Model.tablesOf(mapping));
    leaving.addAll(Model.tablesOf(mapping));
    loosened.add(mapping.target());
    for (Reference reference : mapping.references()) {
      tables.addAll(List.of(reference.link(), reference.tracking()));
      if (!succession.isContinued(reference.tracking())) {
        discard(reference);
      }
    }
    return tables;
  }

  /** Decides what leaves, given the names that the vault's live tables have. */
  void settle(Set<String> needed) {
    stored.tables().values().stream()
        .filter(it -> !succession.isContinued(it.id()) && needed.contains(it.name()))
        .forEach(it -> leaving.add(it.id()));
    int known;
    do {
      known = leaving.size();
      spread();
    } while (leaving.size() > known);
  }

  Set<Long> leaving() {
    return leaving;
  }

  List<Hub> hubs() {
    return stored.vault().hubs().stream().filter(it -> stays(it.table())).toList();
  }

  List<Link> links() {
    return stored.vault().links().stream().filter(it -> stays(it.table())).toList();
  }

  List<Mapping> mappings() {
    return mappings;
  }

  List<Reference> references() {
    return references;
  }

  private void spread() {
    for (Link link : links()) {
      if (!Collections.disjoint(link.hubs(), leaving)) {
        leaving.add(link.table());
      }
    }
    for (Mapping mapping : List.copyOf(mappings)) {
      if (leaving.contains(mapping.target())
          || !Collections.disjoint(Model.tablesOf(mapping), leaving)) {
        mappings.remove(mapping);
        discard(mapping);
      }
    }
    mappings.replaceAll(it -> it.withReferences(staying(it.references())));
    references.retainAll(staying(references));
    loosened.stream().filter(it -> stays(it) && !isUsed(it)).forEach(leaving::add);
  }

  private List<Reference> staying(List<Reference> candidates) {
    List<Reference> staying = new ArrayList<>();
    for (Reference reference : candidates) {
      if (leaving.contains(reference.link()) || leaving.contains(reference.tracking())) {
        discard(reference);
      } else {
        staying.add(reference);
      }
    }
    return staying;
  }

  private void discard(Reference reference) {
    leaving.add(reference.tracking());
    loosened.add(reference.link());
  }

  private boolean isUsed(long table) {
    return mappings.stream().anyMatch(it -> it.target() == table)
        || Stream.concat(
                references.stream(), mappings.stream().flatMap(it -> it.references().stream()))
            .anyMatch(it -> it.link() == table);
  }

  private boolean stays(long table) {
    return !succession.isContinued(table) && !leaving.contains(table);
  }
}
