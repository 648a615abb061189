package io.serai.modeling.vault.evolve;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.serai.catalog.Catalog;
import io.serai.catalog.TableChange;
import io.serai.catalog.VaultTable;
import io.serai.catalog.vault.Mapping;
import io.serai.catalog.vault.Vault;
import io.serai.maintenance.timeline.Changeset;
import io.serai.warehouse.evolution.Adaptation;
import io.serai.warehouse.evolution.TableFollower.Occasion;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Brings one vault from its stored model to the one that is proposed after a change. */
final class Remodel {
  private final Occasion occasion;
  private final Model stored;
  private final Model proposed;
  private final Succession succession;
  private final Remains remains;
  private final Journal journal;

  Remodel(Occasion occasion, Model stored, Model proposed) {
    this.occasion = occasion;
    this.stored = stored;
    this.proposed = proposed;
    this.succession = new Succession(stored, proposed);
    this.remains = new Remains(stored, succession);
    this.journal = new Journal(stored.vault(), occasion);
  }

  Adaptation run() {
    LevelRule.Scene scene = new LevelRule.Scene(stored, proposed, succession, remains, journal);
    Carriage carriage = new Carriage(scene, occasion);
    List<Mapping> mappings = new ArrayList<>();
    for (Level level : levels()) {
      LevelRule.ALL.forEach(rule -> rule.apply(level, scene));
      if (level.proposed() != null) {
        mappings.add(carriage.carry(level));
      } else if (!level.wasLoading()) {
        remains.keep(requireNonNull(level.stored()));
      }
    }
    List<VaultTable> live = new ArrayList<>(carriage.made());
    carriage.reshapings().forEach(it -> live.add(it.result()));
    remains.settle(live.stream().map(VaultTable::name).collect(toSet()));

    List<TableChange> changes = new ArrayList<>();
    carriage.made().forEach(it -> changes.add(TableChange.unarchived(null, it, "")));
    remains.leaving().forEach(it -> changes.add(departure(stored.table(it))));
    mappings.addAll(remains.mappings());
    Vault vault =
        proposed
            .vault()
            .withModel(
                journal.version(),
                both(carriage.hubs(), remains.hubs()),
                both(carriage.links(), remains.links()),
                mappings)
            .withPast(remains.references(), journal.history());
    Catalog catalog = journal.addCopiesTo(withTables(live, changes)).withVault(vault);
    List<Consumer<Changeset>> edits = carriage.reshapings().stream().flatMap(this::edits).toList();
    return new Adaptation(
        ViewRenewal.follow(occasion, stored.vault(), catalog, vault),
        changes,
        edits,
        journal.consequences());
  }

  private List<Level> levels() {
    List<Level> levels = new ArrayList<>();
    List<Mapping> left = new ArrayList<>(stored.vault().mappings());
    for (Mapping mapping : proposed.vault().mappings()) {
      Mapping forerunner = succession.forerunner(mapping);
      left.remove(forerunner);
      levels.add(
          new Level(
              forerunner,
              mapping,
              occasion.before().relation(mapping.source()),
              occasion.catalog().relation(mapping.source()),
              succession.predecessor(mapping.tracking()) != null));
    }
    for (Mapping mapping : left) {
      levels.add(
          new Level(mapping, null, occasion.before().relation(mapping.source()), null, false));
    }
    return levels;
  }

  private TableChange departure(VaultTable table) {
    return TableChange.of(table, null, "", () -> journal.archive(table).id());
  }

  /** All at once, since they may swap names. */
  private Catalog withTables(List<VaultTable> live, List<TableChange> comingAndGoing) {
    List<TableChange> all = new ArrayList<>(comingAndGoing);
    for (VaultTable table : live) {
      VaultTable old = stored.tables().get(table.id());
      if (old != null && !old.equals(table)) {
        all.add(TableChange.unarchived(old, table, ""));
      }
    }
    return occasion.catalog().withTables(all);
  }

  /** A table that has no copy has changed in its names at most. */
  private Stream<Consumer<Changeset>> edits(Reshaping table) {
    return Stream.ofNullable(journal.copy(table.stored().id()))
        .map(copy -> commit -> table.writeTo(commit, copy.id()));
  }

  private static <T> List<T> both(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
