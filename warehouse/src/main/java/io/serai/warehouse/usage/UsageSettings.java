package io.serai.warehouse.usage;

import com.google.common.primitives.Longs;
import io.serai.core.error.SqlState;
import io.serai.warehouse.engine.Engine;
import io.serai.warehouse.setting.Age;
import io.serai.warehouse.setting.KnownSettings;
import io.serai.warehouse.setting.SettingValues;
import io.serai.warehouse.setting.SystemSettings;
import java.util.Map;
import java.util.function.Consumer;

/** The warehouse's settings for statistics and advice. */
public record UsageSettings(boolean recordsQueries, Age retention, long rows, Age dormantAfter) {
  private static final long MOST_ROWS = 10_000_000;

  /** By each setting's name, what refuses a malformed value. */
  static final Map<String, Consumer<String>> CHECKS =
      Map.of(
          KnownSettings.QUERY_STATISTICS, UsageSettings::isOn,
          KnownSettings.STATISTICS_RETENTION, Age::parse,
          KnownSettings.STATISTICS_MAX_ROWS, UsageSettings::rowCount,
          KnownSettings.DORMANT_AFTER, Age::parse);

  static UsageSettings of(Engine engine) {
    return new UsageSettings(
        isOn(SystemSettings.get(engine, KnownSettings.QUERY_STATISTICS)),
        Age.parse(SystemSettings.get(engine, KnownSettings.STATISTICS_RETENTION)),
        rowCount(SystemSettings.get(engine, KnownSettings.STATISTICS_MAX_ROWS)),
        Age.parse(SystemSettings.get(engine, KnownSettings.DORMANT_AFTER)));
  }

  private static boolean isOn(String value) {
    return SettingValues.bool(KnownSettings.QUERY_STATISTICS, value).equals("on");
  }

  private static long rowCount(String value) {
    Long rows = Longs.tryParse(value.strip());
    if (rows == null || rows < 0 || rows > MOST_ROWS) {
      throw SqlState.INVALID_PARAMETER_VALUE
          .error(
              "invalid value for parameter \"%s\": \"%s\""
                  .formatted(KnownSettings.STATISTICS_MAX_ROWS, value))
          .hint("Give a whole number from 0 to " + MOST_ROWS + ".");
    }
    return rows;
  }
}
