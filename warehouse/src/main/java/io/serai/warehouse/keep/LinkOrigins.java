package io.serai.warehouse.keep;

import io.serai.catalog.Catalog;
import io.serai.catalog.MirroredTable;
import io.serai.core.remote.RemoteSnapshot;
import io.serai.core.remote.RemoteTables;
import io.serai.maintenance.kept.Origins;
import io.serai.warehouse.engine.Cancellation;
import io.serai.warehouse.engine.Engine;
import io.serai.warehouse.source.Link;
import io.serai.warehouse.source.Sources;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Leads the engine to the sources of the tables that are not copied. */
public record LinkOrigins(Engine engine, Sources sources, Refills audit) implements Origins {

  @Override
  public long sourceOf(long table) {
    return SnapshotByIds.unkept(table, engine.catalog()).source();
  }

  @Override
  public RemoteSnapshot open(
      long source, Set<Long> tables, boolean exact, Runnable checkCancelled) {
    RemoteTables remote = ready(tables);
    while (remote == null) {
      checkCancelled.run();
      LockSupport.parkNanos(Cancellation.POLL.toNanos());
      remote = ready(tables);
    }
    RemoteSnapshot snapshot = remote.open(tables, exact, checkCancelled);
    try {
      // The schema changes that an exact snapshot includes are in the catalog only now.
      return new SnapshotByIds(snapshot, engine.catalog());
    } catch (RuntimeException failure) {
      snapshot.close();
      throw failure;
    }
  }

  @Override
  public void refills(long table, Set<Long> views, String reason) {
    audit.add(table, views, reason);
  }

  /** Null while the connector is being replaced, or has yet to take up one of the tables. */
  private @Nullable RemoteTables ready(Set<Long> ids) {
    Catalog catalog = engine.catalog();
    List<MirroredTable> tables = ids.stream().map(id -> SnapshotByIds.unkept(id, catalog)).toList();
    Link link = sources.linkOf(tables.get(0));
    link.status().requireUp();
    for (MirroredTable table : tables) {
      if (table.unreadable() != null) {
        throw table.unreadable().toException();
      }
    }
    link.remote().watchWanted();
    return tables.stream().allMatch(MirroredTable::loaded) ? link.remote().running() : null;
  }
}
