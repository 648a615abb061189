package io.serai.modeling.vault.load;

import io.serai.catalog.vault.Vault;
import io.serai.core.error.Problem;
import io.serai.core.error.SeraiException;
import io.serai.maintenance.timeline.Changeset;
import io.serai.sql.syntax.Quoting;
import io.serai.warehouse.engine.CatalogUpdate;
import io.serai.warehouse.engine.Engine;
import java.util.HashMap;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Stops the vaults whose loading fails in one entry of the timeline, and nothing else. */
final class Failures {
  private static final Logger LOG = LoggerFactory.getLogger(Failures.class);
  private static final String STOPPED_SINCE = "nothing has been loaded since ";

  private final Engine engine;
  private final Changeset changes;
  private final Map<Long, Throwable> causes = new HashMap<>();

  Failures(Engine engine, Changeset changes) {
    this.engine = engine;
    this.changes = changes;
  }

  /** Whether it is a failure to load that has stopped the vault. */
  static boolean hasStopped(Vault vault) {
    return vault.failure() != null && vault.failure().message().startsWith(STOPPED_SINCE);
  }

  /** Runs a step, unless the vault has failed already. */
  void guard(Vault vault, Runnable step) {
    try {
      if (!causes.containsKey(vault.id())) {
        step.run();
      }
    } catch (RuntimeException | OutOfMemoryError failure) {
      causes.put(vault.id(), failure);
    }
  }

  void addAll(Map<Long, Throwable> others) {
    others.forEach(causes::putIfAbsent);
  }

  /** Puts the failures in the catalog and the repository. */
  void record() {
    causes.forEach(
        (id, cause) -> {
          Vault vault = engine.catalogOf(changes).vaults().withId(id);
          if (vault != null) {
            stop(vault, cause);
          }
        });
  }

  private void stop(Vault vault, Throwable failure) {
    LOG.error("The loading of {} has stopped", vault, failure);
    Problem cause = SeraiException.from(failure).problem();
    Incident incident =
        new Incident(
            vault.name(),
            vault.name(),
            "STOPPED",
            changes.timestamp(),
            "SQLSTATE " + cause.state().code());
    Problem problem =
        cause
            .state()
            .error(STOPPED_SINCE + incident.time() + ": " + cause.message())
            .hint(
                "Remove the cause, and run ALTER VAULT " + Quoting.name(vault.name()) + " RESUME.")
            .problem();
    CatalogUpdate update = engine.update(now -> now.withVault(vault.withFailure(problem)));
    update.check(changes);
    update.apply(changes);
    changes.apply(incident.toEdit());
  }
}
