package io.serai.modeling.vault.evolve;

import static java.util.Objects.requireNonNull;

import io.serai.catalog.Attribute;
import io.serai.catalog.Relation;
import io.serai.catalog.VaultTable;
import io.serai.catalog.vault.Mapping;
import io.serai.catalog.vault.Reference;
import io.serai.catalog.vault.Satellite;
import io.serai.catalog.vault.Vault;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A vault with its tables, as it is stored or as it is proposed. */
record Model(Vault vault, Map<Long, VaultTable> tables) {
  /** Columns of a source table that are a hub's business key, and no foreign key's copy of it. */
  record OwnKey(List<Integer> columns, long hub) {}

  static Model of(Vault vault, Collection<? extends Relation> relations) {
    Map<Long, VaultTable> tables = new LinkedHashMap<>();
    for (Relation relation : relations) {
      if (relation instanceof VaultTable table) {
        tables.put(table.id(), table);
      }
    }
    return new Model(vault, tables);
  }

  /** The numbers of a source's columns, which stay when a retype changes their ids. */
  static List<Integer> numbers(List<Integer> ids) {
    return ids.stream().map(Attribute::numberOf).toList();
  }

  static List<Long> tablesOf(Mapping mapping) {
    return Stream.concat(
            mapping.satellites().stream().map(Satellite::table), Stream.of(mapping.tracking()))
        .toList();
  }

  VaultTable table(long id) {
    return requireNonNull(tables.get(id));
  }

  String name(long table) {
    return table(table).name();
  }

  List<Long> hubsOf(long link) {
    return requireNonNull(vault.link(link)).hubs();
  }

  boolean isManyToMany(Mapping mapping) {
    return vault.link(mapping.target()) != null;
  }

  List<OwnKey> ownKeys(Mapping mapping) {
    List<OwnKey> keys = new ArrayList<>();
    if (!isManyToMany(mapping) && mapping.subKey().isEmpty()) {
      keys.add(new OwnKey(mapping.keys().get(0), mapping.target()));
    }
    for (Reference reference : mapping.references()) {
      if (reference.foreignKey().isEmpty()) {
        keys.add(new OwnKey(reference.columns(), hubsOf(reference.link()).get(1)));
      }
    }
    return keys;
  }
}
