package io.serai.sql.function.time;

import io.serai.core.value.Zones;
import io.serai.sql.function.CallSite;
import io.serai.sql.function.Lookup;
import java.time.ZoneId;

/** The helpers that find what a text operand names. */
public final class Lookups {
  private Lookups() {}

  /** Finds time zones. */
  public static final class OfZone extends Lookup<ZoneId> {
    public OfZone() {
      super(Zones::named);
    }
  }

  /** Finds the fields of a call's second operand. */
  public static final class OfField extends Lookup<Field> {
    public OfField(CallSite site) {
      super(name -> Field.named(name, site.operand(1).type().kind()));
    }
  }
}
