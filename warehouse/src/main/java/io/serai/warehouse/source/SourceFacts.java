package io.serai.warehouse.source;

import io.serai.maintenance.Reading;
import io.serai.maintenance.timeline.Changeset;
import io.serai.maintenance.timeline.Transaction;
import io.serai.storage.Contents;
import io.serai.warehouse.engine.CatalogUpdate;
import io.serai.warehouse.engine.Engine;
import io.serai.warehouse.keep.Profiles;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The names of the facts that commit with a source's rows. */
record SourceFacts(String position, String lastCommit, String profile) {
  static SourceFacts of(long source) {
    return new SourceFacts(
        "source." + source + ".position",
        "source." + source + ".last_commit",
        Profiles.fact(source));
  }

  @Nullable String readPosition(Engine engine) {
    return read(engine, position);
  }

  @Nullable Instant readLastCommit(Engine engine) {
    String millis = read(engine, lastCommit);
    return millis == null ? null : Instant.ofEpochMilli(Long.parseLong(millis));
  }

  void writeLastCommit(Changeset changes, Instant moment) {
    changes.putFact(lastCommit, Long.toString(moment.toEpochMilli()));
  }

  /** The update, together with the removal of these facts. */
  Transaction removedWith(CatalogUpdate update) {
    return new Transaction() {
      @Override
      public void check(Contents before) {
        update.check(before);
      }

      @Override
      public boolean standsAlone() {
        return true;
      }

      @Override
      public void apply(Changeset changes) {
        update.apply(changes);
        changes.removeFact(position);
        changes.removeFact(lastCommit);
        changes.removeFact(profile);
      }
    };
  }

  private static @Nullable String read(Engine engine, String fact) {
    try (Reading reading = engine.maintainer().read()) {
      return reading.snapshot().fact(fact);
    }
  }
}
