package io.serai.sql.function.time;

import io.serai.sql.function.CallSite;
import io.serai.sql.function.Zoned;
import java.time.ZoneId;

/** The time zone of a call's session or view. */
public final class LocalZone implements Zoned {
  final ZoneId id;

  public LocalZone(CallSite site) {
    id = site.zone();
  }
}
