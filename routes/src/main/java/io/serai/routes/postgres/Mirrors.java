package io.serai.routes.postgres;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.source.SourceContext;
import io.serai.core.source.SourceTable;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A source's mirrors, and which tables the stream alone cannot keep right. */
final class Mirrors {
  private final Options options;
  private final Map<Long, Mirror> byOid = new LinkedHashMap<>();
  private final Set<Long> stale;
  private String families = "";

  /** The oids of the tables that must be read go into {@code stale}, which outlives a session. */
  Mirrors(Options options, List<SourceContext.Mirror> known, Set<Long> stale) {
    this.options = options;
    this.stale = stale;
    for (SourceContext.Mirror table : known) {
      Mirror mirror = new Mirror(table);
      byOid.put(mirror.oid(), mirror);
      if (stale.contains(mirror.oid()) || (!table.loaded() && mirror.isReadable())) {
        markStale(mirror.oid());
      }
    }
  }

  Collection<Mirror> all() {
    return byOid.values();
  }

  boolean anyStale() {
    return !stale.isEmpty();
  }

  boolean isStale(TableShape shape) {
    return stale.contains(shape.oid());
  }

  void markStale(long oid) {
    stale.add(oid);
    Optional.ofNullable(byOid.get(oid)).ifPresent(Mirror::markStale);
  }

  /** See {@link Position#families}. */
  String families() {
    return families;
  }

  /** Recovers the members that each table had at the position, which today's may stand for. */
  void resumeAt(Position position, List<TableShape> shapes) {
    Map<Long, TableShape> now = byOid(shapes);
    position
        .familyHashes()
        .forEach(
            (oid, hash) -> {
              Mirror mirror = byOid.get(oid);
              TableShape shape = now.get(oid);
              if (mirror != null && shape != null && hash(shape.memberOids()) == hash) {
                mirror.setMembers(shape.memberOids());
              } else {
                markStale(oid);
              }
            });
    families = position.families();
  }

  void follow(Signal.Stale missed) {
    Set<Long> relations = missed.relations();
    all().stream().filter(m -> m.dependsOnAny(relations)).forEach(m -> markStale(m.oid()));
    if (missed.undescribed()) {
      relations.forEach(this::markStale);
    }
  }

  void follow(Signal.Altered ddl) {
    Map<Long, TableShape> shapes = byOid(ddl.tables());
    for (Mirror mirror : all()) {
      if (mirror.dependsOnAny(ddl.relations())) {
        follow(mirror, shapes.get(mirror.oid()), ddl.empty());
      }
    }
    ddl.tables().stream().filter(this::isNew).forEach(shape -> markStale(shape.oid()));
  }

  /**
   * Compares every mirror with all the chosen tables.
   *
   * @throws SeraiException if a definition has changed
   */
  void review(List<TableShape> shapes) {
    Map<Long, TableShape> now = byOid(shapes);
    for (Mirror mirror : all()) {
      TableShape shape = now.get(mirror.oid());
      if (!staysUnreadable(mirror, shape)) {
        Optional<String> change = mirror.change(shape, options.choice());
        if (change.isPresent()) {
          throw stoppedBy(mirror, change.get());
        }
        follow(mirror, shape, Set.of());
      }
    }
    for (TableShape shape : shapes) {
      if (isNew(shape)) {
        Optional<Mirror> namesake = namesake(shape);
        if (namesake.isPresent()) {
          throw stoppedBy(namesake.get(), "another table has taken its name");
        }
        markStale(shape.oid());
      }
    }
  }

  /** What the warehouse is to hold for the table, or nothing if that stays as it is. */
  Optional<SourceTable> tableFor(TableShape shape) {
    SourceTable table = shape.toTable(options.choice());
    Mirror mirror = byOid.get(shape.oid());
    if (mirror == null) {
      return isNew(shape) ? Optional.of(table) : Optional.empty();
    }
    if (staysUnreadable(mirror, shape)) {
      return Optional.empty();
    }
    // A mirror keeps the key that it was made with, even if the table has gained a better one.
    return Optional.of(
        new SourceTable(
            table.localId(),
            table.name(),
            table.columns(),
            mirror.table().key(),
            table.unreadable()));
  }

  /** The {@link Position#families} of a warehouse that mirrors just these tables. */
  static String familiesOf(List<TableShape> shapes) {
    Map<Long, Set<Long>> members = new HashMap<>();
    shapes.stream()
        .filter(TableShape::isReadable)
        .forEach(s -> members.put(s.oid(), s.memberOids()));
    return families(members);
  }

  /** Takes in members that came empty. Any other difference takes a read. */
  private void follow(Mirror mirror, @Nullable TableShape shape, Set<Long> empty) {
    if (staysUnreadable(mirror, shape)) {
      return;
    }
    if (shape == null
        || !mirror.isReadable()
        || !shape.isReadable()
        || mirror.change(shape, options.choice()).isPresent()
        || !shape.membersNotReadyFor(mirror.table().key()).isEmpty()
        || !shape.memberOids().containsAll(mirror.members())
        || !empty.containsAll(Sets.difference(shape.memberOids(), mirror.members()))) {
      markStale(mirror.oid());
    } else if (!shape.memberOids().equals(mirror.members())) {
      mirror.setMembers(shape.memberOids());
      families =
          families(
              Maps.transformValues(Maps.filterValues(byOid, Mirror::isReadable), Mirror::members));
    }
  }

  /** Nothing depends on a table that cannot be read, so it may change, and come and go. */
  private static boolean staysUnreadable(Mirror mirror, @Nullable TableShape shape) {
    return !mirror.isReadable() && (shape == null || !shape.isReadable());
  }

  private boolean isNew(TableShape shape) {
    return !byOid.containsKey(shape.oid())
        && namesake(shape).filter(mirror -> staysUnreadable(mirror, shape)).isEmpty();
  }

  private Optional<Mirror> namesake(TableShape shape) {
    return all().stream().filter(m -> m.table().name().equals(shape.name())).findFirst();
  }

  private SeraiException stoppedBy(Mirror mirror, String change) {
    return options
        .error(
            SqlState.FEATURE_NOT_SUPPORTED,
            "has stopped at a schema change to table \"%s\": %s"
                .formatted(mirror.table().name(), change))
        .detail("Its tables and views keep their contents from before the change.")
        .hint("Undo the change at the source, or drop the source and create it again.");
  }

  private static Map<Long, TableShape> byOid(List<TableShape> shapes) {
    return Maps.uniqueIndex(shapes, TableShape::oid);
  }

  private static String families(Map<Long, Set<Long>> members) {
    return Position.families(
        Maps.transformValues(
            Maps.filterEntries(members, table -> !table.getValue().equals(Set.of(table.getKey()))),
            Mirrors::hash));
  }

  private static long hash(Set<Long> members) {
    Hasher hasher = Hashing.farmHashFingerprint64().newHasher();
    members.stream().sorted().forEach(hasher::putLong);
    return hasher.hash().asLong();
  }
}
