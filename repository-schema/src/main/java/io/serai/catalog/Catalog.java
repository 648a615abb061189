package io.serai.catalog;

import io.serai.catalog.vault.Vault;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.remote.Keep;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Every definition in a warehouse at one moment. It is immutable: each {@code with…} method gives a
 * new catalog, or throws PostgreSQL's error if the change would leave a name twice or a view
 * without something that it uses.
 */
public final class Catalog {
  /** The name of the fact that holds {@link #toJson}. */
  public static final String FACT = "catalog";

  public static final String DEFAULT_SCHEMA = "public";

  private final String warehouseId;
  private final long nextId;
  private final SortedMap<String, User> users = new TreeMap<>();
  private final SortedMap<String, Namespace> schemas = new TreeMap<>();
  private final SortedMap<Long, Source> sources = new TreeMap<>();
  private final Indexes indexes;
  private final ChangeLog changeLog;
  private Pathways pathways;
  private EnumTypes enums = EnumTypes.NONE;
  private Sinks sinks = Sinks.NONE;
  private Vaults vaults = Vaults.NONE;
  private Annotations annotations = Annotations.NONE;

  // Sorted at the first use, which comes only once the catalog is whole.
  private volatile @Nullable List<View> views;
  private volatile @Nullable List<Relation> relations;

  Catalog(
      String warehouseId,
      long nextId,
      ChangeLog changeLog,
      Pathways pathways,
      Collection<User> users,
      Collection<Namespace> schemas,
      Collection<Source> sources,
      Collection<Index> indexes) {
    this.warehouseId = warehouseId;
    this.nextId = nextId;
    this.changeLog = changeLog;
    this.pathways = pathways;
    users.forEach(user -> this.users.put(user.name(), user));
    schemas.forEach(schema -> this.schemas.put(schema.name(), schema));
    sources.forEach(source -> this.sources.put(source.id(), source));
    this.indexes = new Indexes(indexes);
  }

  /** A new warehouse's catalog, which has the schema {@code public} and nothing else. */
  public static Catalog empty(String warehouseId) {
    List<Namespace> first = List.of(Namespace.empty(DEFAULT_SCHEMA));
    return new Catalog(
        warehouseId, 1, ChangeLog.EMPTY, Pathways.NONE, List.of(), first, List.of(), List.of());
  }

  public static Catalog fromJson(String json) {
    return CatalogFormat.read(json);
  }

  /** The stored form, which {@code docs/catalog.md} describes. It holds secrets. */
  public String toJson() {
    return CatalogFormat.write(this);
  }

  public String warehouseId() {
    return warehouseId;
  }

  /** Enough of the id to tell warehouses apart in a name. */
  public String shortWarehouseId() {
    return warehouseId.substring(0, Math.min(8, warehouseId.length()));
  }

  /** The least id that no relation, index or source has ever had. Taking it moves it on. */
  public long nextId() {
    return nextId;
  }

  public ChangeLog changeLog() {
    return changeLog;
  }

  public Catalog withChangeLog(ChangeLog log) {
    return copy(0, log);
  }

  public Collection<User> users() {
    return Collections.unmodifiableCollection(users.values());
  }

  public @Nullable User user(String name) {
    return users.get(name);
  }

  /** Adds the user, or replaces the one of that name. */
  public Catalog withUser(User user) {
    return changed(next -> next.users.put(user.name(), user));
  }

  /** Local schemas and those of sources, by name. */
  public Collection<Namespace> schemas() {
    return Collections.unmodifiableCollection(schemas.values());
  }

  public @Nullable Namespace schema(String name) {
    return schemas.get(name);
  }

  public Namespace requireSchema(String name) {
    Namespace schema = schemas.get(name);
    if (schema == null) {
      throw SqlState.INVALID_SCHEMA_NAME.error("schema \"" + name + "\" does not exist");
    }
    return schema;
  }

  public Catalog withSchema(String name) {
    requireFreeSchema(name);
    return changed(next -> next.schemas.put(name, Namespace.empty(name)));
  }

  public Catalog withSchemaIfMissing(String name) {
    return schemas.containsKey(name) ? this : withSchema(name);
  }

  /** Removes an empty schema and, if it is a source's, that source. */
  public Catalog withoutSchema(String name) {
    Pathways.requireNone("schema " + name, pathways.using(name));
    Collection<Relation> left = requireSchema(name).relations();
    if (!left.isEmpty()) {
      throw Dependencies.refusal("schema " + name, left);
    }
    return changed(next -> next.forgetSchema(name));
  }

  /** Renames a schema and, if it is a source's, that source. The text of views is left alone. */
  public Catalog withSchemaRenamed(String name, String newName) {
    Namespace renamed = requireSchema(name).renamed(newName);
    requireFreeSchema(newName);
    return changed(
        next -> {
          next.schemas.remove(name);
          next.schemas.put(newName, renamed);
          next.annotations = annotations.withSchema(name, newName);
          next.vaults = vaults.withSchemaRenamed(name, newName);
          next.pathways = pathways.withSchemaRenamed(name, newName);
          next.sources.replaceAll((id, s) -> s.name().equals(name) ? s.withName(newName) : s);
        });
  }

  public EnumTypes enums() {
    return enums;
  }

  public Catalog withEnums(EnumTypes others) {
    return changed(next -> next.enums = others);
  }

  public Annotations annotations() {
    return annotations;
  }

  public Catalog withAnnotations(Annotations others) {
    return others.equals(annotations) ? this : changed(next -> next.annotations = others);
  }

  public Sinks sinks() {
    return sinks;
  }

  /** Adds the sink, or replaces the one with its id. */
  public Catalog withSink(Sink sink) {
    if (relation(sink.view()) == null) {
      throw SqlState.UNDEFINED_TABLE.error(
          "the view of sink \"" + sink.name() + "\" has been dropped");
    }
    return changed(sink.id(), next -> next.sinks = sinks.with(sink));
  }

  public Catalog withoutSinks(Collection<Sink> dropped) {
    return withSinks(sinks.without(dropped));
  }

  Catalog withSinks(Sinks others) {
    return changed(next -> next.sinks = others);
  }

  public Vaults vaults() {
    return vaults;
  }

  /** Adds the model, or replaces the one with its id. It goes, and is renamed, with its schema. */
  public Catalog withVault(Vault vault) {
    return changed(vault.id(), next -> next.vaults = vaults.with(vault));
  }

  /** Removes the vault with its schema, in which no other view may use anything. */
  public Catalog withoutVault(Vault vault) {
    return changed(
        next -> {
          requireSchema(vault.name()).relations().forEach(it -> next.indexes.removeFrom(it.id()));
          next.forgetSchema(vault.name());
        });
  }

  public Pathways pathways() {
    return pathways;
  }

  /** Adds the pathway, or replaces the one with its id. */
  public Catalog withPathway(StoredPathway pathway) {
    return changed(pathway.id(), next -> next.pathways = pathways.with(pathway));
  }

  public Catalog withoutPathway(StoredPathway pathway) {
    return changed(next -> next.pathways = pathways.without(pathway));
  }

  public Collection<Source> sources() {
    return Collections.unmodifiableCollection(sources.values());
  }

  public @Nullable Source source(long id) {
    return sources.get(id);
  }

  public @Nullable Source source(String name) {
    return sources.values().stream().filter(s -> s.name().equals(name)).findFirst().orElse(null);
  }

  /** Adds the source with its schema, or replaces the one with its id. */
  public Catalog withSource(Source source) {
    Source old = sources.get(source.id());
    Catalog named = this;
    if (old == null) {
      named = withSchema(source.name());
    } else if (!old.name().equals(source.name())) {
      named = withSchemaRenamed(old.name(), source.name());
    }
    return named.changed(source.id(), next -> next.sources.put(source.id(), source));
  }

  /** How much is stored of a relation. All but the tables of some sources are stored whole. */
  public Keep keepOf(long relation) {
    Source source =
        relation(relation) instanceof MirroredTable table ? source(table.source()) : null;
    return source == null ? Keep.COPY : source.keep();
  }

  public List<MirroredTable> tablesOf(Source source) {
    return only(MirroredTable.class, requireSchema(source.name()).relations());
  }

  /** Follows the schema's pathway from a name back to the relation. Null if there is none. */
  public @Nullable Relation resolve(String schema, String name) {
    Namespace namespace = schemas.get(schema);
    return namespace == null ? null : namespace.resolve(name);
  }

  /** Follows the pathway from a column's name back to the column. Null if there is none. */
  public @Nullable Attribute resolve(Relation relation, String column) {
    return requireSchema(relation.schema()).resolve(relation, column);
  }

  /** The mirrored table that was called so, if nothing has taken the name since. */
  public @Nullable Relation resolveAlias(String schema, String name) {
    Namespace namespace = schemas.get(schema);
    Long id = namespace == null ? null : namespace.aliases().tables().get(name);
    return id == null ? null : relation(id);
  }

  /** The column of a mirrored table that was called so, if nothing has taken the name since. */
  public @Nullable Attribute resolveAlias(Relation relation, String column) {
    return requireSchema(relation.schema()).aliases().column(relation, column);
  }

  public @Nullable Relation relation(long id) {
    for (Namespace schema : schemas.values()) {
      Relation relation = schema.relation(id);
      if (relation != null) {
        return relation;
      }
    }
    return null;
  }

  /** In the order of their ids. */
  public List<Relation> relations() {
    List<Relation> known = relations;
    if (known == null) {
      known = Namespace.relationsOf(schemas.values());
      relations = known;
    }
    return known;
  }

  /** Plain and materialized views, each after all the views that it uses. */
  public List<View> views() {
    List<View> known = views;
    if (known == null) {
      known = only(View.class, Dependencies.upstream(this, only(View.class, relations())));
      views = known;
    }
    return known;
  }

  /** The views that use any of the relations, however indirectly, each before those it uses. */
  public List<View> dependents(Collection<? extends Relation> relations) {
    return Dependencies.downstream(this, relations);
  }

  /** The relations and all that they use, however indirectly, each after those it uses. */
  public List<Relation> upstream(Collection<? extends Relation> relations) {
    return Dependencies.upstream(this, relations);
  }

  /** Adds the relation, or replaces the one with its id. */
  public Catalog withRelation(Relation relation) {
    return withRelations(List.of(relation));
  }

  /** As {@link #withRelation}, for several at once, which may swap names. */
  public Catalog withRelations(Collection<? extends Relation> relations) {
    Map<String, List<Relation>> bySchema =
        relations.stream().collect(Collectors.groupingBy(Relation::schema));
    return changed(
        relations.stream().mapToLong(Relation::id).max().orElse(0),
        next -> {
          for (Relation relation : relations) {
            Relation old = relation(relation.id());
            if (old != null && !old.schema().equals(relation.schema())) {
              next.remove(old);
            }
          }
          bySchema.forEach(
              (name, its) -> next.schemas.put(name, next.requireSchema(name).with(its)));
          relations.forEach(relation -> Dependencies.requireSound(next, relation));
          relations.forEach(relation -> next.indexes.fitTo(relation, next));
        });
  }

  /**
   * Puts in the tables as one transaction has left them. Views are left as they were, and so may
   * use what is gone until they have followed.
   */
  public Catalog withTables(List<TableChange> changes) {
    Map<Long, Relation> last = new LinkedHashMap<>();
    Set<Long> dropped = new HashSet<>();
    for (TableChange change : changes) {
      if (change.after() == null) {
        last.remove(change.table());
        dropped.add(change.table());
      } else {
        last.put(change.table(), change.after());
      }
    }
    return changed(
            changes.stream().mapToLong(TableChange::table).max().orElse(0),
            next -> {
              dropped.stream().map(this::relation).filter(Objects::nonNull).forEach(next::remove);
              dropped.forEach(next.indexes::removeFrom);
              last.values().forEach(table -> next.indexes.moveTo(table, next));
            })
        .withRelations(last.values());
  }

  /** As {@link #withRelations}, but indexes stay with the numbers of their columns. */
  public Catalog withViews(Collection<View> views) {
    return changed(next -> views.forEach(view -> next.indexes.moveTo(view, next)))
        .withRelations(views);
  }

  /** Removes a relation that no view uses. */
  public Catalog withoutRelation(Relation relation) {
    requireUnused(relation.kind() + " " + relation.qualifiedName(), List.of(relation));
    return changed(
        next -> {
          next.remove(relation);
          next.indexes.removeFrom(relation.id());
        });
  }

  /** Refuses to drop {@code what}, which is made of the relations, if a view or a sink uses one. */
  public void requireUnused(String what, Collection<? extends Relation> relations) {
    Dependencies.requireUnused(this, what, relations);
  }

  /** Those that CREATE INDEX made, in the order of their ids. */
  public Collection<Index> indexes() {
    return indexes.all();
  }

  /** A relation's keys, of which the primary one is first, and then its other indexes. */
  public List<Index> indexesOf(Relation relation) {
    return indexes.of(relation);
  }

  /** The index or primary key of that name. Null if there is none. */
  public @Nullable Index resolveIndex(String schema, String name) {
    Namespace namespace = schemas.get(schema);
    return namespace == null ? null : indexes.named(namespace, name);
  }

  /** Relations and indexes share the names of a schema. */
  public boolean hasName(String schema, String name) {
    return resolve(schema, name) != null || resolveIndex(schema, name) != null;
  }

  public static SeraiException nameTaken(String name) {
    return SqlState.DUPLICATE_TABLE.error("relation \"" + name + "\" already exists");
  }

  /** The refusal to drop something that the described objects depend on. */
  public static SeraiException stillNeeded(String what, Collection<String> dependents) {
    return Dependencies.stillNeeded(what, dependents);
  }

  /** Adds the index, or renames the one with its id. */
  public Catalog withIndex(Index index) {
    return changed(index.id(), next -> next.indexes.put(index, next));
  }

  public Catalog withoutIndex(Index index) {
    return changed(next -> next.indexes.remove(index));
  }

  private void remove(Relation relation) {
    schemas.put(relation.schema(), requireSchema(relation.schema()).without(relation.id()));
  }

  private void forgetSchema(String name) {
    schemas.remove(name);
    annotations = annotations.withSchema(name, null);
    vaults = vaults.withoutSchema(name);
    sources.values().removeIf(source -> source.name().equals(name));
  }

  private void requireFreeSchema(String name) {
    if (source(name) != null) {
      throw SqlState.DUPLICATE_SCHEMA.error("source \"" + name + "\" already exists");
    }
    if (schemas.containsKey(name)) {
      throw SqlState.DUPLICATE_SCHEMA.error("schema \"" + name + "\" already exists");
    }
  }

  private Catalog changed(Consumer<Catalog> change) {
    return changed(0, change);
  }

  /** Changes a copy, before anyone else can see it. */
  private Catalog changed(long takenId, Consumer<Catalog> change) {
    Catalog next = copy(takenId, changeLog);
    change.accept(next);
    return next;
  }

  private Catalog copy(long takenId, ChangeLog log) {
    Catalog next =
        new Catalog(
            warehouseId,
            Math.max(nextId, takenId + 1),
            log,
            pathways,
            users(),
            schemas(),
            sources(),
            indexes());
    next.enums = enums;
    next.sinks = sinks;
    next.vaults = vaults;
    next.annotations = annotations;
    return next;
  }

  private static <T extends Relation> List<T> only(Class<T> type, Collection<Relation> relations) {
    return relations.stream().filter(type::isInstance).map(type::cast).toList();
  }
}
