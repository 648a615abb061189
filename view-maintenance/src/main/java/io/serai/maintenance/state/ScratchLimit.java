package io.serai.maintenance.state;

import io.serai.core.error.SqlState;
import io.serai.core.memory.Scratch;
import java.util.OptionalLong;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/**
 * Stops what runs away, before it fills the disk.
 *
 * @param setting empty for half of the disk that is free or holds state
 * @param used what counts towards the setting
 * @param usedByAll what all state of the process holds on the disk
 */
record ScratchLimit(
    Supplier<OptionalLong> setting, LongSupplier used, LongSupplier usedByAll, boolean isReader) {
  /** The share of the limit that readers leave to views. */
  private static final int RESERVED_SHARE = 8;

  /**
   * A structure leaves this share of its size unused, so the largest is the first to be refused.
   */
  private static final int HEADROOM_SHARE = 8;

  ScratchLimit narrowed(Supplier<OptionalLong> ownSetting, LongSupplier ownUse) {
    return new ScratchLimit(ownSetting, ownUse, usedByAll, isReader);
  }

  ScratchLimit forReaders() {
    return new ScratchLimit(setting, used, usedByAll, true);
  }

  /** Throws unless a structure that holds some scratch space may have more. */
  void check(long more, long held) {
    OptionalLong chosen = setting.get();
    long all = usedByAll.getAsLong();
    long limit = chosen.orElseGet(() -> (Scratch.directory().toFile().getUsableSpace() + all) / 2);
    long needed = (chosen.isPresent() ? used.getAsLong() : all) + more + held / HEADROOM_SHARE;
    if (needed > (isReader ? limit - limit / RESERVED_SHARE : limit)) {
      throw SqlState.CONFIGURATION_LIMIT_EXCEEDED
          .error("views, joins, groups and sorts need more disk than temp_file_limit allows")
          .detail("Together they may hold " + (limit >> 20) + " MB there.")
          .hint(
              "Check that each join has a condition, drop a large view, or raise temp_file_limit"
                  + " with ALTER SYSTEM SET.");
    }
  }
}
