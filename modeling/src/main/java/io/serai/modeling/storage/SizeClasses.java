package io.serai.modeling.storage;

import io.serai.warehouse.engine.Engine;
import io.serai.warehouse.setting.KnownSettings;
import io.serai.warehouse.setting.SettingValues;
import io.serai.warehouse.setting.SystemSettings;
import java.util.List;

/** The sizes from which an object is big, and intermediate. */
record SizeClasses(long big, long intermediate) {
  static final List<String> SETTINGS =
      List.of(KnownSettings.STORAGE_BIG, KnownSettings.STORAGE_INTERMEDIATE);

  static SizeClasses of(Engine engine) {
    return new SizeClasses(
        SettingValues.toBytes(SystemSettings.get(engine, KnownSettings.STORAGE_BIG)),
        SettingValues.toBytes(SystemSettings.get(engine, KnownSettings.STORAGE_INTERMEDIATE)));
  }

  String of(long bytes) {
    if (bytes >= big) {
      return "big";
    }
    return bytes >= intermediate ? "intermediate" : "small";
  }
}
