package io.serai.warehouse.archive;

import io.serai.catalog.ArchivedTable;
import io.serai.catalog.Catalog;
import io.serai.catalog.Source;
import io.serai.warehouse.engine.Engine;
import io.serai.warehouse.setting.Age;
import io.serai.warehouse.setting.KnownSettings;
import io.serai.warehouse.setting.SystemSettings;
import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * How long archived tables are kept: as their source's option says, or else the warehouse's
 * setting.
 *
 * @param setting the warehouse's
 */
public record Retention(String setting) {
  public static final String NAME = KnownSettings.ARCHIVE_RETENTION;

  private static final String FOREVER = "forever";

  /** What a source's option says to follow the warehouse again. */
  private static final String DEFAULT = "default";

  static Retention of(Engine engine) {
    return new Retention(SystemSettings.get(engine, NAME));
  }

  /** Refuses a malformed value of a source's option. */
  public static void checkOption(String value) {
    if (!is(DEFAULT, value)) {
      checkSetting(value);
    }
  }

  static void checkSetting(String value) {
    if (!is(FOREVER, value)) {
      Age.parse(value);
    }
  }

  /** Null if the table is kept until it is purged. */
  @Nullable Instant expiry(ArchivedTable table, Catalog catalog) {
    if (table.cause().reason() == ArchivedTable.Reason.VAULT_VERSION) {
      return null;
    }
    Long sourceId = table.cause().source();
    Source source = sourceId == null ? null : catalog.source(sourceId);
    String own = source == null ? DEFAULT : source.options().getOrDefault(NAME, DEFAULT);
    String value = is(DEFAULT, own) ? setting : own;
    return is(FOREVER, value) ? null : Age.parse(value).reachedFrom(table.cause().time());
  }

  private static boolean is(String word, String value) {
    return value.strip().toLowerCase(Locale.ROOT).equals(word);
  }
}
