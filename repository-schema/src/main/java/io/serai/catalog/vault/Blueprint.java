package io.serai.catalog.vault;

import static java.util.Objects.requireNonNull;

import io.serai.catalog.Attribute;
import io.serai.catalog.Catalog;
import io.serai.catalog.Relation;
import io.serai.catalog.VaultTable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A vault's model seen from its tables: what each refers to, and what fills each column. */
public final class Blueprint {
  private final Vault vault;
  private final Catalog catalog;
  private final Map<Long, Long> owners = new HashMap<>();
  private final Map<Long, Integer> subKeys = new HashMap<>();
  private final Map<Long, List<Feed>> feeds = new HashMap<>();

  /** A column that holds the hash key of a hub or a link. */
  public record Parent(Attribute column, VaultTable table) {}

  /** How a column comes from those of a source table. */
  public enum Rule {
    COPY,
    HASH_KEY,
    HASHDIFF
  }

  /** One way in which a column is filled. A hub has one for each table that holds its key. */
  public record Feed(Attribute column, Rule rule, Relation source, List<Attribute> inputs) {}

  public Blueprint(Vault vault, Catalog catalog) {
    this.vault = vault;
    this.catalog = catalog;
    vault.closed().forEach(it -> own(it.tracking(), it.link(), 0));
    for (Mapping mapping : vault.mappings()) {
      int subKey = mapping.subKey().size();
      own(mapping.tracking(), mapping.target(), subKey);
      mapping.satellites().forEach(it -> own(it.table(), mapping.target(), subKey));
      mapping.references().forEach(it -> own(it.tracking(), it.link(), 0));
      Relation source = catalog.relation(mapping.source());
      if (source != null && mapping.state() != Mapping.State.RETIRED) {
        trace(mapping, source);
      }
    }
  }

  public Vault vault() {
    return vault;
  }

  /** Each comes after those that it refers to. */
  public List<VaultTable> tables() {
    return catalog.requireSchema(vault.name()).relations().stream()
        .filter(VaultTable.class::isInstance)
        .map(VaultTable.class::cast)
        .sorted(Comparator.comparing(VaultTable::role).thenComparing(VaultTable::name))
        .toList();
  }

  public VaultTable table(long id) {
    return (VaultTable) requireNonNull(catalog.relation(id));
  }

  /** A link's hubs in order, or a satellite's one hub or link. */
  public List<Parent> parents(VaultTable table) {
    List<Parent> parents = new ArrayList<>();
    Link link = vault.link(table.id());
    if (link != null) {
      for (long hub : link.hubs()) {
        parents.add(new Parent(table.payload().get(parents.size()), table(hub)));
      }
    }
    Long owner = owners.get(table.id());
    if (owner != null) {
      parents.add(new Parent(table.column(VaultTable.HASH_KEY), table(owner)));
    }
    return parents;
  }

  /** The columns that tell its rows apart. A satellite has them, though it is stored as a bag. */
  public List<Attribute> key(VaultTable table) {
    Integer subKey = subKeys.get(table.id());
    if (subKey == null) {
      return table.key().stream().map(table::column).toList();
    }
    List<Attribute> key = new ArrayList<>(List.of(table.column(VaultTable.HASH_KEY)));
    key.addAll(table.payload().subList(0, subKey));
    key.add(table.column(VaultTable.LOAD_TS));
    return key;
  }

  public List<Feed> feeds(VaultTable table) {
    return feeds.getOrDefault(table.id(), List.of());
  }

  /** The tables that it is loaded from. */
  public List<Relation> sources(VaultTable table) {
    return feeds(table).stream().map(Feed::source).distinct().toList();
  }

  private void own(long satellite, long owner, int subKey) {
    owners.put(satellite, owner);
    subKeys.put(satellite, subKey);
  }

  private void trace(Mapping mapping, Relation source) {
    member(mapping.target(), source, mapping.keys());
    satellite(mapping.tracking(), source, mapping.keys(), mapping.subKey());
    for (Satellite satellite : mapping.satellites()) {
      VaultTable table = satellite(satellite.table(), source, mapping.keys(), mapping.subKey());
      for (Satellite.Field field : satellite.fields()) {
        add(table, field.column(), Rule.COPY, source, List.of(field.source()));
      }
      List<Integer> all = satellite.fields().stream().map(Satellite.Field::source).toList();
      add(table, VaultTable.HASHDIFF, Rule.HASHDIFF, source, all);
    }
    for (Reference reference : mapping.references()) {
      List<List<Integer>> ends =
          Stream.concat(mapping.keys().stream(), Stream.of(reference.columns())).toList();
      member(reference.link(), source, ends);
      satellite(reference.tracking(), source, ends, List.of());
    }
  }

  /** A hub, or a link and its hubs. */
  private void member(long id, Relation source, List<List<Integer>> keys) {
    VaultTable table = keyed(id, source, keys);
    Link link = vault.link(id);
    if (link == null) {
      copies(table, source, keys.get(0));
      return;
    }
    for (int end = 0; end < keys.size(); end++) {
      add(table, table.payload().get(end).id(), Rule.HASH_KEY, source, keys.get(end));
      member(link.hubs().get(end), source, List.of(keys.get(end)));
    }
  }

  private VaultTable satellite(
      long id, Relation source, List<List<Integer>> keys, List<Integer> subKey) {
    VaultTable table = keyed(id, source, keys);
    copies(table, source, subKey);
    return table;
  }

  private VaultTable keyed(long id, Relation source, List<List<Integer>> keys) {
    VaultTable table = table(id);
    List<Integer> all = keys.stream().flatMap(List::stream).toList();
    add(table, VaultTable.HASH_KEY, Rule.HASH_KEY, source, all);
    return table;
  }

  private void copies(VaultTable table, Relation source, List<Integer> columns) {
    List<Attribute> payload = table.payload();
    for (int i = 0; i < Math.min(columns.size(), payload.size()); i++) {
      add(table, payload.get(i).id(), Rule.COPY, source, List.of(columns.get(i)));
    }
  }

  /** A vault that has stopped may still name columns that its source has lost. */
  private void add(VaultTable table, int column, Rule rule, Relation source, List<Integer> from) {
    List<Attribute> inputs =
        from.stream().flatMap(id -> source.columns().stream().filter(it -> it.id() == id)).toList();
    Feed feed = new Feed(table.column(column), rule, source, inputs);
    List<Feed> known = feeds.computeIfAbsent(table.id(), first -> new ArrayList<>());
    if (!inputs.isEmpty() && !known.contains(feed)) {
      known.add(feed);
    }
  }
}
