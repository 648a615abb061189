package io.serai.modeling.vault.evolve;

import com.google.common.collect.BiMap;
import com.google.common.collect.HashBiMap;
import io.serai.catalog.Attribute;
import io.serai.catalog.IndexNames;
import io.serai.catalog.VaultTable;
import io.serai.catalog.vault.Hub;
import io.serai.catalog.vault.Link;
import io.serai.catalog.vault.Mapping;
import io.serai.catalog.vault.Reference;
import io.serai.catalog.vault.Satellite;
import io.serai.core.type.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the stored table that each proposed one continues: first by the source's columns that fill
 * it, and then by name. A table is continued only if its hash keys still mean the same.
 */
final class Succession {
  private final Model stored;
  private final Model proposed;
  private final BiMap<Long, Long> predecessors = HashBiMap.create();

  /** Satellites that stay in their mappings, although they may have no successor. */
  private final Set<Long> carried = new HashSet<>();

  private final Map<Mapping, Mapping> forerunners = new LinkedHashMap<>();

  Succession(Model stored, Model proposed) {
    this.stored = stored;
    this.proposed = proposed;
    proposed.vault().mappings().forEach(this::findForerunner);
    Map<Mapping, Mapping> sameTables = new LinkedHashMap<>(forerunners);
    sameTables.entrySet().removeIf(it -> it.getKey().source() != it.getValue().source());
    sameTables.forEach(this::matchHubs);
    proposed.vault().hubs().forEach(this::matchByName);
    sameTables.forEach(this::matchLinks);
    proposed.vault().links().forEach(this::matchByName);
    forerunners.forEach(this::matchSatellites);
    proposed.vault().mappings().forEach(this::matchReferences);
  }

  /** The id of the stored table, given a proposed one's. */
  @Nullable Long predecessor(long table) {
    return predecessors.get(table);
  }

  boolean isContinued(long storedTable) {
    return predecessors.containsValue(storedTable) || carried.contains(storedTable);
  }

  /** The stored mapping of the same source table, or of a namesake that has gone. */
  @Nullable Mapping forerunner(Mapping mapping) {
    return forerunners.get(mapping);
  }

  /** A satellite's name after its table's has changed. */
  static String renamed(String satellite, Mapping was, Mapping is) {
    return IndexNames.spell(satellite.replace("sat_" + was.name(), "sat_" + is.name()), "", "");
  }

  private void findForerunner(Mapping mapping) {
    Mapping own = stored.vault().mapping(mapping.source());
    Stream.concat(
            Stream.ofNullable(own),
            stored.vault().mappings().stream()
                .filter(it -> it.name().equals(mapping.name()))
                .filter(it -> proposed.vault().mapping(it.source()) == null))
        .findFirst()
        .ifPresent(it -> forerunners.put(mapping, it));
  }

  private void matchHubs(Mapping is, Mapping was) {
    for (Model.OwnKey key : proposed.ownKeys(is)) {
      for (Model.OwnKey old : stored.ownKeys(was)) {
        if (isSame(key.columns(), old.columns()) && keepsHashes(key.hub(), old.hub())) {
          match(key.hub(), old.hub());
        }
      }
    }
  }

  private void matchByName(Hub hub) {
    for (Hub old : stored.vault().hubs()) {
      if (old.name().equals(hub.name())
          && keyNames(stored, old).equals(keyNames(proposed, hub))
          && keepsHashes(hub.table(), old.table())) {
        match(hub.table(), old.table());
      }
    }
  }

  private void matchLinks(Mapping is, Mapping was) {
    if (proposed.isManyToMany(is)
        && stored.isManyToMany(was)
        && isSame(is.identity(), was.identity())) {
      matchLink(is.target(), was.target());
    }
    for (Reference reference : is.references()) {
      was.references().stream()
          .filter(old -> isSame(reference.columns(), old.columns()))
          .forEach(old -> matchLink(reference.link(), old.link()));
    }
  }

  private void matchByName(Link link) {
    stored.vault().links().stream()
        .filter(old -> old.name().equals(link.name()))
        .forEach(old -> matchLink(link.table(), old.table()));
  }

  private void matchLink(long link, long old) {
    if (proposed.hubsOf(link).stream().map(predecessors::get).toList().equals(stored.hubsOf(old))) {
      match(link, old);
    }
  }

  private void matchSatellites(Mapping is, Mapping was) {
    if (!continues(is.target(), was.target())
        || !types(proposed.table(is.tracking())).equals(types(stored.table(was.tracking())))) {
      return;
    }
    match(is.tracking(), was.tracking());
    for (Satellite satellite : is.satellites()) {
      for (Satellite old : was.satellites()) {
        String name = stored.name(old.table());
        if (List.of(name, renamed(name, was, is)).contains(proposed.name(satellite.table()))) {
          match(satellite.table(), old.table());
        }
      }
    }
    was.satellites().forEach(it -> carried.add(it.table()));
  }

  private void matchReferences(Mapping is) {
    Mapping was = forerunners.get(is);
    List<Reference> known = new ArrayList<>(was == null ? List.of() : was.references());
    for (Reference reference : is.references()) {
      Stream.concat(
              known.stream(),
              stored.vault().closed().stream().filter(it -> it.name().equals(reference.name())))
          .filter(old -> continues(reference.link(), old.link()))
          .forEach(old -> match(reference.tracking(), old.tracking()));
    }
  }

  private void match(long table, long old) {
    if (!predecessors.containsKey(table) && !isContinued(old)) {
      predecessors.put(table, old);
    }
  }

  private boolean continues(long table, long old) {
    return Objects.equals(predecessors.get(table), old);
  }

  private boolean keepsHashes(long hub, long old) {
    List<Type> now = types(proposed.table(hub));
    List<Type> then = types(stored.table(old));
    return now.size() == then.size()
        && IntStream.range(0, now.size())
            .allMatch(i -> Domains.keepsHashes(then.get(i), now.get(i)));
  }

  private static boolean isSame(List<Integer> columns, List<Integer> others) {
    return Model.numbers(columns).equals(Model.numbers(others));
  }

  private static List<Type> types(VaultTable table) {
    return table.payload().stream().map(Attribute::type).toList();
  }

  private static List<String> keyNames(Model model, Hub hub) {
    return model.table(hub.table()).payload().stream().map(Attribute::name).toList();
  }
}
