package io.serai.catalog;

import io.serai.core.error.SqlState;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The indexes of one catalog, which it keeps in step with that catalog's relations. They change
 * only before anyone else can see the catalog.
 */
final class Indexes {
  private final SortedMap<Long, Index> byId = new TreeMap<>();

  Indexes(Collection<Index> indexes) {
    indexes.forEach(index -> byId.put(index.id(), index));
  }

  Collection<Index> all() {
    return Collections.unmodifiableCollection(byId.values());
  }

  List<Index> of(Relation relation) {
    return Stream.concat(Index.ofKeys(relation), on(relation).stream()).toList();
  }

  @Nullable Index named(Namespace schema, String name) {
    return all().stream()
        .filter(it -> it.name().equals(name) && schema.relation(it.relation()) != null)
        .findFirst()
        .orElseGet(() -> schema.key(name));
  }

  void put(Index index, Catalog catalog) {
    Relation relation = catalog.relation(index.relation());
    if (relation == null || !index.suits(relation)) {
      throw SqlState.UNDEFINED_COLUMN.error(
          "a column of index \"" + index.name() + "\" has been dropped");
    }
    if (catalog.hasName(relation.schema(), index.name())) {
      throw Catalog.nameTaken(index.name());
    }
    byId.put(index.id(), index);
  }

  void remove(Index index) {
    byId.remove(index.id());
  }

  void removeFrom(long relation) {
    byId.values().removeIf(index -> index.relation() == relation);
  }

  /** Keeps a relation's indexes with the numbers of their columns, before the catalog takes it. */
  void moveTo(Relation changed, Catalog catalog) {
    Relation old = catalog.relation(changed.id());
    if (old != null) {
      for (Index index : on(changed)) {
        byId.compute(index.id(), (id, unused) -> index.following(old, changed));
      }
    }
  }

  /** Drops the indexes that a new or changed relation cannot have, and keeps names distinct. */
  void fitTo(Relation relation, Catalog catalog) {
    byId.values().removeIf(it -> it.relation() == relation.id() && !it.suits(relation));
    for (Index index : List.copyOf(all())) {
      Relation indexed = catalog.requireSchema(relation.schema()).relation(index.relation());
      if (indexed != null && index.name().equals(relation.name())) {
        // A source's table cannot be refused its name, so the index gives way.
        if (!(relation instanceof MirroredTable)) {
          throw Catalog.nameTaken(relation.name());
        }
        if (index.suits(indexed)) {
          byId.put(index.id(), index.withName(IndexNames.choose(catalog, indexed, index.keys())));
        }
      }
    }
  }

  private List<Index> on(Relation relation) {
    return all().stream().filter(index -> index.relation() == relation.id()).toList();
  }
}
