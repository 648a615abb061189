package io.serai.sql.function.time;

import io.serai.core.error.SqlState;
import io.serai.core.type.Type;
import io.serai.core.value.Dates;
import io.serai.core.value.TextFormat;
import io.serai.core.value.Zones;
import io.serai.sql.function.CallSite;
import io.serai.sql.function.Lookup;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** The helpers that find what a text operand names. */
public final class Lookups {
  private Lookups() {}

  /** Finds time zones. */
  public static final class OfZone extends Lookup<ZoneId> {
    public OfZone() {
      super(Zones::named);
    }
  }

  /** As {@link OfZone}, but a signed number counts hours east, as it does in a timestamp. */
  public static final class OfOffsetOrZone extends Lookup<ZoneId> {
    public OfOffsetOrZone() {
      super(OfOffsetOrZone::named);
    }

    private static ZoneId named(String name) {
      if (name.matches("\\d.*")) {
        throw SqlState.INVALID_PARAMETER_VALUE.error(
            "a numeric time zone must start with \"-\" or \"+\"");
      }
      if (!name.matches("[-+][\\d:]+")) {
        return Zones.named(name);
      }
      long midnight =
          TextFormat.of(Type.TIMESTAMPTZ, ZoneOffset.UTC).parse("2000-01-01 00:00" + name).word();
      return ZoneOffset.ofTotalSeconds((int) (-midnight / Dates.MICROS_PER_SECOND));
    }
  }

  /** Finds the fields of a call's second operand. */
  public static final class OfField extends Lookup<Field> {
    public OfField(CallSite site) {
      super(name -> Field.named(name, site.operand(1).type().kind()));
    }
  }
}
