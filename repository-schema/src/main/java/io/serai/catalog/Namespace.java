package io.serai.catalog;

import io.serai.core.error.SqlState;
import io.serai.pathways.Extent;
import io.serai.pathways.Label;
import io.serai.pathways.Pathway;
import io.serai.pathways.Schema;
import io.serai.pathways.Scheme;
import io.serai.pathways.Step;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * One version of a SQL schema: its relations, and the pathway from their stored ids to their names.
 *
 * <p>The steps of one relation do not depend on another's. So a name is unfolded along those of the
 * relation whose last step gives it, and they are walked once for each version.
 */
public final class Namespace {
  private final String name;
  private final long version;
  private final SortedMap<Long, Relation> relations;
  private final Aliases aliases;
  private final Map<String, Relation> byName;

  /** The indexes of the relations' keys, by relation. */
  private final SortedMap<Long, List<Index>> keys;

  private final Map<Long, Schema> visible = new ConcurrentHashMap<>();
  private volatile @Nullable Map<Long, List<LocalTable>> referring;

  Namespace(String name, long version, Collection<Relation> relations, Aliases aliases) {
    this.name = name;
    this.aliases = aliases;
    this.version = version;
    this.relations = new TreeMap<>();
    this.byName = new HashMap<>();
    this.keys = new TreeMap<>();
    putAll(relations);
  }

  /** A copy, which may be changed until anyone else can see it. */
  private Namespace(Namespace earlier, long version, Aliases aliases) {
    this.name = earlier.name;
    this.aliases = aliases;
    this.version = version;
    this.relations = new TreeMap<>(earlier.relations);
    this.byName = new HashMap<>(earlier.byName);
    this.keys = new TreeMap<>(earlier.keys);
  }

  static Namespace empty(String name) {
    return new Namespace(name, 1, List.of(), Aliases.NONE);
  }

  /** In the order of their ids. */
  static List<Relation> relationsOf(Collection<Namespace> schemas) {
    List<Relation> all = new ArrayList<>();
    schemas.forEach(schema -> all.addAll(schema.relations.values()));
    all.sort(Comparator.comparingLong(Relation::id));
    return Collections.unmodifiableList(all);
  }

  public String name() {
    return name;
  }

  /** Starts at 1, and grows whenever a relation comes, goes or changes its name or shape. */
  public long version() {
    return version;
  }

  /** In the order of their ids. */
  public Collection<Relation> relations() {
    return Collections.unmodifiableCollection(relations.values());
  }

  /** From the stored ids, through views and generated columns, to the names that users see. */
  public Pathway pathway() {
    return pathwayOf(relations.values());
  }

  private static Pathway pathwayOf(Collection<Relation> relations) {
    List<Step> additions = new ArrayList<>();
    List<Step> renames = new ArrayList<>();
    for (Relation relation : relations) {
      Scheme table = idOf(relation);
      if (relation instanceof View view) {
        additions.add(new Step.Add(table, view.sql()));
      }
      for (Attribute column : relation.columns()) {
        Scheme id = table.attribute(Label.id(column.id()));
        Label columnName = Label.name(column.name());
        String query = relation instanceof View ? columnName.toString() : column.generatedBy();
        if (query != null) {
          additions.add(new Step.Add(id, query));
        }
        renames.add(new Step.Rename(id, table.attribute(columnName)));
      }
      renames.add(new Step.Rename(table, named(relation.name())));
    }
    return new Pathway(additions).then(new Pathway(renames));
  }

  Aliases aliases() {
    return aliases;
  }

  /** The local tables with a foreign key to a table. Every write asks, so they are listed once. */
  List<LocalTable> referringTo(long id) {
    Map<Long, List<LocalTable>> known = referring;
    if (known == null) {
      known = TableLink.childrenByParent(relations.values());
      referring = known;
    }
    return known.getOrDefault(id, List.of());
  }

  @Nullable Relation relation(long id) {
    return relations.get(id);
  }

  @Nullable Relation resolve(String relationName) {
    return byName.get(relationName);
  }

  @Nullable Attribute resolve(Relation relation, String columnName) {
    Relation current = byName.get(relation.name());
    Scheme column = named(relation.name()).attribute(Label.name(columnName));
    Extent extent = current == null ? null : visible(current).unfold(column);
    return extent != null && extent.origin().column() instanceof Label.Id id
        ? relation.column((int) id.value())
        : null;
  }

  /** Adds or replaces several relations as one version, within which they may swap names. */
  Namespace with(Collection<Relation> changed) {

    boolean sameShape = changed.stream().allMatch(this::hasShapeOf);
    Namespace next =
        new Namespace(this, sameShape ? version : version + 1, aliases.after(changed, relations));
    next.putAll(changed);
    changed.forEach(Namespace::requireDistinctColumns);
    return next;
  }

  Namespace without(long id) {
    Namespace next = new Namespace(this, version + 1, aliases.without(id));
    next.remove(id);
    return next;
  }

  /** The index of a key that has the name; null if there is none. */
  @Nullable Index key(String indexName) {
    for (List<Index> ofRelation : keys.values()) {
      for (Index key : ofRelation) {
        if (key.name().equals(indexName)) {
          return key;
        }
      }
    }
    return null;
  }

  Namespace renamed(String newName) {
    return new Namespace(
        newName,
        version + 1,
        relations.values().stream().map(r -> r.withName(newName, r.name())).toList(),
        aliases);
  }

  /** Of several with one id, the last counts. */
  private void putAll(Collection<Relation> changed) {
    SortedMap<Long, Relation> last = new TreeMap<>();
    changed.forEach(relation -> last.put(relation.id(), relation));
    last.keySet().forEach(this::remove);
    for (Relation relation : last.values()) {
      if (byName.put(relation.name(), relation) != null) {
        throw Catalog.nameTaken(relation.name());
      }
      relations.put(relation.id(), relation);
      List<Index> own = Index.ofKeys(relation).toList();
      if (!own.isEmpty()) {
        keys.put(relation.id(), own);
      }
    }
  }

  private void remove(long id) {
    Relation old = relations.remove(id);
    if (old != null) {
      byName.remove(old.name());
      keys.remove(id);
    }
  }

  private boolean hasShapeOf(Relation relation) {
    Relation old = relations.get(relation.id());
    return (old instanceof MirroredTable before && relation instanceof MirroredTable after)
        ? before.withLoaded(true).equals(after.withLoaded(true))
        : relation.equals(old);
  }

  private static void requireDistinctColumns(Relation relation) {
    Set<String> names = new HashSet<>();
    for (Attribute column : relation.columns()) {
      if (!names.add(column.name())) {
        throw SqlState.DUPLICATE_COLUMN.error(
            "column \"" + column.name() + "\" specified more than once");
      }
    }
  }

  private Schema visible(Relation relation) {
    return visible.computeIfAbsent(
        relation.id(), id -> pathwayOf(List.of(relation)).applyTo(stored(relation)));
  }

  private static Schema stored(Relation relation) {
    List<Scheme> schemes = new ArrayList<>();
    if (!(relation instanceof View)) {
      Scheme table = idOf(relation);
      schemes.add(table);
      relation.layout().columnIds().forEach(id -> schemes.add(table.attribute(Label.id(id))));
    }
    return Schema.stored(schemes);
  }

  private static Scheme idOf(Relation relation) {
    return Scheme.of(Label.id(relation.id()));
  }

  private static Scheme named(String relationName) {
    return Scheme.of(Label.name(relationName));
  }
}
