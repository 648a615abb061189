package io.serai.warehouse.setting;

import static java.util.Objects.requireNonNull;

import io.serai.maintenance.Reading;
import io.serai.maintenance.timeline.Transaction;
import io.serai.storage.Contents;
import io.serai.warehouse.engine.Engine;
import org.jspecify.annotations.Nullable;

/** The settings that hold for a whole warehouse. Each that has been set is a stored fact. */
public final class SystemSettings {
  private static final String FACT = "setting.";

  private SystemSettings() {}

  /** The latest value of a setting that is known to be one of these. */
  public static String get(Engine engine, String name) {
    try (Reading reading = engine.maintainer().read()) {
      return get(reading.snapshot(), name);
    }
  }

  static String get(Contents contents, String name) {
    String stored = contents.fact(FACT + name);
    return stored != null ? stored : requireNonNull(KnownSettings.all().get(name)).initial();
  }

  /** Stores a value or, given null, goes back to the default. */
  public static Transaction put(String name, @Nullable String value) {
    return value == null
        ? changes -> changes.removeFact(FACT + name)
        : changes -> changes.putFact(FACT + name, value);
  }
}
