package io.serai.routes.postgres;

import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A type as the source's catalog has it.
 *
 * @param modifier the {@code atttypmod}: negative if there is none
 * @param labels null unless it is an enum
 * @param array whether it is an array, whose elements the rest describes
 * @param form differs for two types, or two versions of one, whose values may print differently
 */
record PostgresType(
    long oid, int modifier, String name, @Nullable List<String> labels, boolean array, long form) {
  /** What PostgreSQL adds to a length or a numeric's precision and scale. */
  private static final int HEADER = 4;

  private static final int ANY_INTERVAL_PRECISION = 0xFFFF;

  /** Whether Serai has no such type, and keeps what PostgreSQL prints for a value or an element. */
  boolean isCarriedAsText() {
    return labels == null && kind().isEmpty();
  }

  Type toType() {
    return array ? Type.arrayOf(scalar()) : scalar();
  }

  /** Whether a column that the warehouse has so can be read as it. An enum's labels may differ. */
  boolean isStill(Type known, boolean carriedAsText) {
    return carriedAsText == isCarriedAsText()
        && (labels == null ? toType().equals(known) : toType().isHeldLike(known));
  }

  private Type scalar() {
    if (labels != null) {
      return Type.enumeration(name, labels);
    }
    return kind().map(kind -> modifier < 0 ? Type.of(kind) : modified(kind)).orElse(Type.TEXT);
  }

  private Optional<Kind> kind() {
    return Arrays.stream(Kind.values())
        .filter(k -> k.standsAlone() && !k.servesCatalog() && k.oid() == oid)
        .findFirst();
  }

  private Type modified(Kind kind) {
    return switch (kind) {
      // The scale is eleven bits with a sign.
      case NUMERIC -> Type.numeric((modifier - HEADER) >> 16, (modifier - HEADER) << 21 >> 21);
      case CHAR, VARCHAR -> Type.of(kind, modifier - HEADER);
      case INTERVAL ->
          (modifier & ANY_INTERVAL_PRECISION) == ANY_INTERVAL_PRECISION
              ? Type.INTERVAL
              : Type.of(kind, modifier & ANY_INTERVAL_PRECISION);
      default -> Type.of(kind, modifier);
    };
  }
}
