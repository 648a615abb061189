package io.serai.warehouse.archive;

import io.serai.catalog.ArchivedTable;
import io.serai.catalog.Catalog;
import io.serai.warehouse.engine.Chore;
import io.serai.warehouse.engine.Engine;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The thread that purges what is past its retention. A table that a view uses waits for it to go.
 */
final class Expiry {
  private static final Logger LOG = LoggerFactory.getLogger(Expiry.class);
  private static final Duration REST = Duration.ofSeconds(1);

  private final Engine engine;

  /** Whether tables have been dropped whose bytes may still be in files. */
  private boolean owesScrub;

  private Expiry(Engine engine) {
    this.engine = engine;
  }

  static Chore start(Engine engine) {
    Expiry expiry = new Expiry(engine);
    return Chore.start("archive", REST, checkIn -> expiry.sweep());
  }

  private void sweep() {
    Retention retention = Retention.of(engine);
    List<ArchivedTable> due = due(engine.catalog(), retention);
    if (!due.isEmpty()) {
      engine.changeCatalog(catalog -> Archive.without(catalog, due(catalog, retention), false));
      owesScrub = true;
      LOG.info("Purged {}", due.stream().map(ArchivedTable::qualifiedName).toList());
    }
    if (owesScrub) {
      engine.scrub();
      owesScrub = false;
    }
  }

  private static List<ArchivedTable> due(Catalog catalog, Retention retention) {
    Instant now = Instant.now();
    return Archive.tables(catalog).stream()
        .filter(
            table -> {
              Instant expiry = retention.expiry(table, catalog);
              return expiry != null && !expiry.isAfter(now);
            })
        .filter(table -> Archive.users(catalog, table).isEmpty())
        .toList();
  }
}
