package io.serai.server.protocol;

import io.serai.core.error.SeraiException;
import io.serai.core.type.Type;
import org.jspecify.annotations.Nullable;

/** Types as the protocol numbers them. */
final class WireTypes {
  private static final int UNSPECIFIED = 0;
  private static final int UNKNOWN = 705;

  /** PostgreSQL counts a stored value's length word into some modifiers. */
  private static final int LENGTH_WORD = 4;

  private static final int ALL_INTERVAL_FIELDS = 0x7FFF;

  private WireTypes() {}

  /** The type that a client declares for a parameter, or null if it leaves that to the server. */
  static @Nullable Type declared(int oid) {
    if (oid == UNSPECIFIED || oid == UNKNOWN) {
      return null;
    }
    Type type = Type.ofOid(oid);
    if (type != null) {
      return type;
    }
    throw SeraiException.unsupported("a parameter of the type with OID " + oid)
        .hint("Leave the parameter's type unspecified, and send its text.");
  }

  /** What {@code pg_attribute.atttypmod} would hold. */
  static int modifier(Type type) {
    if (type.isArray()) {
      return modifier(type.element());
    }
    if (type.precision() == Type.UNLIMITED) {
      return -1;
    }
    return switch (type.kind()) {
      case NUMERIC -> (type.precision() << 16 | (type.scale() & 0x7FF)) + LENGTH_WORD;
      case CHAR, VARCHAR -> type.precision() + LENGTH_WORD;
      case INTERVAL -> ALL_INTERVAL_FIELDS << 16 | type.precision();
      default -> type.precision();
    };
  }
}
