package io.serai.routes.postgres;

import io.serai.core.source.SourceContext;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A source's mirrors, and which tables the stream alone cannot keep right. */
final class Mirrors {
  private final Map<Long, Mirror> byOid = new LinkedHashMap<>();
  private final Map<Long, Memo> departed;
  private final Set<Long> unread;

  /**
   * The oids of the tables that must be read go into {@code unread}, which outlives a session. A
   * mirror that is in it still takes the rows before the cause, so what it drops is archived whole.
   */
  Mirrors(List<SourceContext.Mirror> known, Map<Long, Memo> departed, Set<Long> unread) {
    this.departed = new TreeMap<>(departed);
    this.unread = unread;
    for (SourceContext.Mirror stored : known) {
      Mirror mirror = Mirror.of(stored);
      add(mirror);
      if (!stored.loaded() && mirror.isReadable()) {
        markStale(mirror.oid());
      }
    }
  }

  Collection<Mirror> all() {
    return byOid.values();
  }

  @Nullable Mirror get(long oid) {
    return byOid.get(oid);
  }

  /** See {@link Position#departed}. */
  Map<Long, Memo> departed() {
    return departed;
  }

  List<Mirror> dependingOn(Set<Long> relations) {
    return all().stream().filter(mirror -> mirror.dependsOnAny(relations)).toList();
  }

  void add(Mirror mirror) {
    byOid.put(mirror.oid(), mirror);
    departed.remove(mirror.oid());
  }

  void remove(Mirror mirror) {
    byOid.remove(mirror.oid());
  }

  boolean anyUnread() {
    return !unread.isEmpty();
  }

  boolean isUnread(long oid) {
    return unread.contains(oid);
  }

  /** Has the table read from the next snapshot. */
  void markUnread(long oid) {
    unread.add(oid);
  }

  /** Also stops it from taking rows until then. */
  void markStale(long oid) {
    markUnread(oid);
    Optional.ofNullable(byOid.get(oid)).ifPresent(Mirror::markStale);
  }
}
