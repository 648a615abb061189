package io.serai.modeling.vault.propose;

import static java.util.Objects.requireNonNull;

import io.serai.catalog.Attribute;
import io.serai.catalog.Relation;
import io.serai.catalog.VaultTable;
import io.serai.catalog.vault.Hub;
import io.serai.catalog.vault.Link;
import io.serai.catalog.vault.Mapping;
import io.serai.catalog.vault.Vault;
import io.serai.modeling.vault.VaultTables;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;

/** A vault's model while a proposal adds to it. */
final class Drawing {
  private final Vault start;
  private final Names names = new Names();
  private final VaultTables make;
  private final Map<Long, VaultTable> tables = new HashMap<>();
  private final Map<Long, Hub> hubs = new LinkedHashMap<>();
  private final Map<Long, Link> links = new LinkedHashMap<>();
  private final Map<Long, Mapping> mappings = new LinkedHashMap<>();
  private final List<Proposal.Part> parts = new ArrayList<>();

  /** Takes a vault that has no hub yet. */
  Drawing(Vault start, LongSupplier ids) {
    this.start = start;
    this.make = new VaultTables(start.name(), ids);
  }

  Names names() {
    return names;
  }

  VaultTables make() {
    return make;
  }

  VaultTable table(long id) {
    return requireNonNull(tables.get(id));
  }

  Hub hub(long table) {
    return requireNonNull(hubs.get(table));
  }

  Link link(long table) {
    return requireNonNull(links.get(table));
  }

  Mapping mapping(Relation source) {
    return requireNonNull(mappings.get(source.id()));
  }

  /** Whether a row of the table is a member of a hub, and so can have links. */
  boolean isMember(Mapping mapping) {
    return hubs.containsKey(mapping.target()) && mapping.subKey().isEmpty();
  }

  void put(Mapping mapping) {
    mappings.put(mapping.source(), mapping);
  }

  long add(VaultTable table, String source, String reason) {
    tables.put(table.id(), table);
    parts.add(new Proposal.Part(table, source, reason));
    return table.id();
  }

  Hub addHub(String wanted, List<Attribute> keys, String source, String reason) {
    String name = names.stem(wanted, List.of("hub_"));
    Hub hub = new Hub(add(make.hub(name, keys), source, reason), name);
    hubs.put(hub.table(), hub);
    return hub;
  }

  /** Takes each end's hub, and what the end is called. */
  Link addLink(String wanted, List<Long> ends, List<String> roles, String source, String reason) {
    String name = names.stem(wanted, List.of("link_"));
    Link link = new Link(add(make.link(name, roles), source, reason), name, ends);
    links.put(link.table(), link);
    return link;
  }

  Proposal toProposal(List<Proposal.Omission> omissions, List<String> warnings) {
    Vault vault =
        start.withModel(
            start.version(),
            List.copyOf(hubs.values()),
            List.copyOf(links.values()),
            List.copyOf(mappings.values()));
    return new Proposal(vault, List.copyOf(parts), omissions, warnings);
  }
}
