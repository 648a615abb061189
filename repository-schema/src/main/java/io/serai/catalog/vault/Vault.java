package io.serai.catalog.vault;

import io.serai.core.error.Problem;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A Data Vault's model. Its tables and views are all the relations of the schema of its name.
 *
 * @param from the names of the sources and local schemas that it is made from
 * @param options those of its WITH clause, with today's names
 * @param version starts at 1, and grows whenever a schema change alters the model
 * @param collisions the id of {@code hash_collision}
 * @param failure why it is not being loaded
 * @param closed the relationships whose foreign keys have gone. Their links keep their history.
 * @param history the latest things that schema changes have done to it, oldest first
 */
public record Vault(
    long id,
    String name,
    List<String> from,
    Map<String, String> options,
    Hashing hashing,
    int version,
    long collisions,
    List<Hub> hubs,
    List<Link> links,
    List<Mapping> mappings,
    @Nullable Problem failure,
    List<Reference> closed,
    List<Amendment> history) {
  public Vault {
    from = List.copyOf(from);
    options = Collections.unmodifiableMap(new LinkedHashMap<>(options));
    hubs = List.copyOf(hubs);
    links = List.copyOf(links);
    mappings = List.copyOf(mappings);
    closed = List.copyOf(closed);
    history = List.copyOf(history);
  }

  /** One that no schema change has touched. */
  public Vault(
      long id,
      String name,
      List<String> from,
      Map<String, String> options,
      Hashing hashing,
      int version,
      long collisions,
      List<Hub> hubs,
      List<Link> links,
      List<Mapping> mappings,
      @Nullable Problem failure) {
    this(
        id,
        name,
        from,
        options,
        hashing,
        version,
        collisions,
        hubs,
        links,
        mappings,
        failure,
        List.of(),
        List.of());
  }

  public @Nullable Hub hub(long table) {
    return hubs.stream().filter(it -> it.table() == table).findAny().orElse(null);
  }

  public @Nullable Link link(long table) {
    return links.stream().filter(it -> it.table() == table).findAny().orElse(null);
  }

  /** Null if the source table does not load this vault. */
  public @Nullable Mapping mapping(long source) {
    return mappings.stream().filter(it -> it.source() == source).findAny().orElse(null);
  }

  public Vault withNames(String newName, List<String> newFrom) {
    return new Vault(
        id,
        newName,
        newFrom,
        options,
        hashing,
        version,
        collisions,
        hubs,
        links,
        mappings,
        failure,
        closed,
        history);
  }

  public Vault withModel(
      int newVersion, List<Hub> newHubs, List<Link> newLinks, List<Mapping> newMappings) {
    return new Vault(
        id,
        name,
        from,
        options,
        hashing,
        newVersion,
        collisions,
        newHubs,
        newLinks,
        newMappings,
        failure,
        closed,
        history);
  }

  public Vault withMappings(List<Mapping> others) {
    return withModel(version, hubs, links, others);
  }

  public Vault withFailure(@Nullable Problem other) {
    return new Vault(
        id,
        name,
        from,
        options,
        hashing,
        version,
        collisions,
        hubs,
        links,
        mappings,
        other,
        closed,
        history);
  }

  public Vault withOptions(Map<String, String> others) {
    return new Vault(
        id,
        name,
        from,
        others,
        hashing,
        version,
        collisions,
        hubs,
        links,
        mappings,
        failure,
        closed,
        history);
  }

  public Vault withPast(List<Reference> newClosed, List<Amendment> newHistory) {
    return new Vault(
        id,
        name,
        from,
        options,
        hashing,
        version,
        collisions,
        hubs,
        links,
        mappings,
        failure,
        newClosed,
        newHistory);
  }

  @Override
  public String toString() {
    return "vault " + name;
  }
}
