package io.serai.server.protocol;

import io.serai.core.error.SeraiException;
import io.serai.core.type.Type;
import org.jspecify.annotations.Nullable;

/** Types as the protocol numbers them. */
final class WireTypes {
  private static final int UNSPECIFIED = 0;
  private static final int UNKNOWN = 705;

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
}
