package io.serai.modeling.vault.propose;

import static java.util.Objects.requireNonNull;

import io.serai.catalog.Attribute;
import io.serai.catalog.Catalog;
import io.serai.catalog.Relation;
import io.serai.catalog.VaultTable;
import io.serai.catalog.vault.Vault;
import io.serai.core.error.SqlState;
import io.serai.modeling.vault.VaultTables;
import io.serai.warehouse.repository.References;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Proposes a vault's model from keys and foreign keys. A {@link Rule} identifies each table's rows;
 * then come the hubs, the child and many-to-many tables that lean on them, and the links.
 */
public final class Proposer {
  private final Drawing drawing;
  private final Map<Long, Candidate> candidates = new LinkedHashMap<>();
  private final List<Proposal.Omission> omissions = new ArrayList<>();

  /** Takes all the tables that will load the vault. */
  private Proposer(
      Catalog catalog,
      Drawing drawing,
      List<Relation> tables,
      Overrides overrides,
      Map<Long, List<Attribute>> keptKeys) {
    this.drawing = drawing;
    for (Relation table : tables) {
      List<Wish> wishes = overrides.wishes().stream().filter(it -> it.concerns(table)).toList();
      candidates.put(
          table.id(),
          new Candidate(
              table,
              wishes,
              keptKeys.getOrDefault(table.id(), List.of()),
              new ArrayList<>(),
              new ArrayList<>()));
    }
    References references = new References(catalog);
    for (Candidate table : candidates.values()) {
      Relationship.from(table.table(), references, catalog).forEach(key -> relate(table, key));
    }
  }

  /** A new vault. It changes nothing, and refuses overrides that cannot be met. */
  public static Proposal propose(
      Catalog catalog,
      String name,
      List<String> from,
      Overrides overrides,
      KeyProbe probe,
      LongSupplier ids) {
    Scope scope = Scope.of(catalog, from, overrides);
    overrides.wishes().forEach(scope::checkColumns);
    long id = ids.getAsLong();
    VaultTable collisions = new VaultTables(name, ids).collisions();
    Vault empty =
        new Vault(
            id,
            name,
            from,
            overrides.options(),
            overrides.hashing(),
            1,
            collisions.id(),
            List.of(),
            List.of(),
            List.of(),
            null);
    Proposer proposer =
        new Proposer(catalog, new Drawing(empty, ids), scope.tables(), overrides, Map.of());
    Proposal made = proposer.add(scope.tables(), probe);
    proposer.requireNamedLinks();
    proposer.candidates.values().forEach(Candidate::requireOneNameEach);
    List<Proposal.Part> parts = new ArrayList<>(made.parts());
    parts.add(new Proposal.Part(collisions, null, "the keys that were given a salted hash"));
    List<String> warnings = new ArrayList<>(made.warnings());
    scope
        .omissions()
        .forEach(it -> warnings.add("table \"" + it.source() + "\" is left out: " + it.reason()));
    return new Proposal(
        made.vault(),
        parts,
        Stream.concat(scope.omissions().stream(), made.omissions().stream()).toList(),
        warnings);
  }

  /**
   * A vault's whole model for its sources as they are now. Its tables have made-up, negative ids.
   * An option that names what is not there is passed over, and no row is read.
   *
   * @param keptKeys for each table that loads the vault, the business key that it should keep, or
   *     an empty list
   */
  public static Proposal again(
      Catalog catalog, Vault vault, Overrides overrides, Map<Long, List<Attribute>> keptKeys) {
    LongSupplier ids = new AtomicLong()::decrementAndGet;
    Vault empty =
        vault
            .withOptions(overrides.options())
            .withModel(vault.version(), List.of(), List.of(), List.of());
    List<Relation> tables = Scope.takenNow(catalog, vault.from(), overrides, keptKeys.keySet());
    return new Proposer(catalog, new Drawing(empty, ids), tables, overrides, keptKeys)
        .add(tables, KeyProbe.NO_ROWS);
  }

  private void relate(Candidate table, Relationship key) {
    Candidate parent = candidates.get(key.parent().id());
    if (parent == null || !keeps(table, key.columns()) || !keeps(parent, key.referenced())) {
      String what = parent == null ? key.parent().qualifiedName() : "one of its columns";
      omissions.add(
          new Proposal.Omission(
              key.name(),
              table.table().qualifiedName(),
              "a foreign key gets no link, as " + what + " is not in the vault"));
    } else if (table.foreignKeys().stream().noneMatch(key::repeats)) {
      table.foreignKeys().add(key);
      parent.referrers().add(key);
    }
  }

  private static boolean keeps(Candidate table, List<Attribute> columns) {
    return columns.stream().allMatch(it -> it.isStored() && table.exclusion(it) == null);
  }

  private Proposal add(List<Relation> added, KeyProbe probe) {
    List<Identified> tables =
        added.stream()
            .map(it -> requireNonNull(candidates.get(it.id())))
            .map(it -> new Identified(it, Rule.identify(it, probe)))
            .toList();
    Hubs hubs = new Hubs(drawing, candidates.values());
    Links links = new Links(drawing);
    Satellites satellites = new Satellites(drawing);
    Map<Boolean, List<Identified>> byIsHub =
        tables.stream()
            .collect(Collectors.partitioningBy(it -> it.identity().form() == Identity.Form.HUB));
    for (Hubs.Member member : hubs.add(requireNonNull(byIsHub.get(true)))) {
      List<Integer> key = Candidate.ids(member.identity().key());
      satellites.map(member.table(), member.identity(), member.stem(), member.hub(), List.of(key));
    }
    for (Identified table : requireNonNull(byIsHub.get(false))) {
      List<Links.End> ends = table.identity().parents().stream().map(links::endOf).toList();
      String name =
          Objects.requireNonNullElse(
              Links.wishedName(table.table(), List.of()), hubs.defaultName(table.table().table()));
      long target =
          table.identity().form() == Identity.Form.LINK
              ? links.addManyToMany(table, name, ends).table()
              : ends.get(0).hub().table();
      satellites.map(
          table.table(),
          table.identity(),
          name,
          target,
          ends.stream().map(Links.End::columns).toList());
    }
    candidates.values().stream().filter(this::isMember).forEach(links::addFor);
    List<String> guesses =
        tables.stream()
            .filter(it -> it.identity().isGuess())
            .map(
                it ->
                    "table \"%s\" has no key, so the vault takes %s"
                        .formatted(it.source(), Candidate.names(it.identity().key())))
            .toList();
    return drawing.toProposal(omissions, guesses);
  }

  private boolean isMember(Candidate table) {
    return drawing.isMember(drawing.mapping(table.table()));
  }

  private void requireNamedLinks() {
    for (Candidate table : candidates.values()) {
      for (Wish wish : table.wishes(Wish.Topic.LINK_NAMES)) {
        boolean exists =
            isMember(table)
                ? table.foreignKeys().stream().anyMatch(it -> it.isOn(table.columns(wish)))
                : wish.columns().isEmpty();
        if (!exists) {
          throw wish.refusal(
                  SqlState.UNDEFINED_OBJECT,
                  "table \"" + table.table().qualifiedName() + "\" has no such link")
              .hint("Name a foreign key by its columns, or a many-to-many table without any.");
        }
      }
    }
  }
}
