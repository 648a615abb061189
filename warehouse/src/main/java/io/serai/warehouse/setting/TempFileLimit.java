package io.serai.warehouse.setting;

import io.serai.sql.syntax.EvolutionStatement;
import io.serai.storage.Snapshot;
import io.serai.storage.Store;
import io.serai.warehouse.engine.Engine;
import io.serai.warehouse.statement.Feature;
import io.serai.warehouse.statement.Statements;
import java.util.Locale;
import java.util.OptionalLong;

/** The setting for how much disk the state of a warehouse's views and queries may take. */
public final class TempFileLimit implements Feature {
  static final String AUTO = "auto";

  /** Empty where the free disk decides. */
  public static OptionalLong of(Store store) {
    try (Snapshot latest = store.snapshot()) {
      return parse(SystemSettings.get(latest, KnownSettings.TEMP_FILE_LIMIT));
    }
  }

  @Override
  public void start(Engine engine, Statements statements) {
    statements.register(
        EvolutionStatement.AlterSystem.class,
        alter -> alter.name().equals(KnownSettings.TEMP_FILE_LIMIT),
        new SetSystemSetting(TempFileLimit::parse));
  }

  /** As in PostgreSQL, -1 is no limit, and a bare number counts kilobytes. */
  private static OptionalLong parse(String value) {
    String text = value.strip();
    return switch (text.toLowerCase(Locale.ROOT)) {
      case AUTO -> OptionalLong.empty();
      case "-1" -> OptionalLong.of(Long.MAX_VALUE);
      default -> OptionalLong.of(SettingValues.toBytes(text.matches("\\d+") ? text + "kB" : text));
    };
  }
}
