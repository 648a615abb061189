package io.serai.modeling.vault.evolve;

import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import java.util.Map;

/** How the values of two types relate, as far as the types alone tell. */
final class Domains {
  private static final Map<Kind, Integer> DIGITS =
      Map.of(Kind.SMALLINT, 5, Kind.INTEGER, 10, Kind.BIGINT, 19);

  private Domains() {}

  /** Whether every value of the narrow type has its equal in the wide one. */
  static boolean holds(Type wide, Type narrow) {
    Kind kind = narrow.kind();
    return wide.equals(narrow)
        || switch (wide.kind()) {
          case SMALLINT, INTEGER, BIGINT -> kind.isInteger() && digits(wide) >= digits(narrow);
          case NUMERIC ->
              isExact(narrow) && digits(wide) >= digits(narrow) && scale(wide) >= scale(narrow);
          case REAL -> kind == Kind.SMALLINT;
          case DOUBLE -> kind == Kind.SMALLINT || kind == Kind.INTEGER || kind == Kind.REAL;
          case TEXT, VARCHAR -> limit(wide) >= longestText(narrow);
          case CHAR, TIME, TIMESTAMPTZ, INTERVAL ->
              kind == wide.kind() && limit(wide) >= limit(narrow);
          case TIMESTAMP ->
              kind == Kind.DATE || (kind == Kind.TIMESTAMP && limit(wide) >= limit(narrow));
          case ENUM -> kind == Kind.ENUM && wide.labels().containsAll(narrow.labels());
          case ARRAY -> narrow.isArray() && holds(wide.element(), narrow.element());
          default -> false;
        };
  }

  /** Whether a column of the wide type is a fit place for the narrow type's values. */
  static boolean takes(Type wide, Type narrow) {
    return wide.equals(narrow)
        || (holds(wide, narrow) && isKin(wide, narrow) && !narrow.holds(Kind.ENUM));
  }

  /** Whether a hub can go on with the same hash keys when the type of its key changes so. */
  static boolean keepsHashes(Type stored, Type proposed) {
    if (holds(proposed, stored)) {
      return stored.equals(proposed) || keepsSpelling(stored, proposed);
    }
    // The loader casts each key to the hub's type before it hashes it.
    return holds(stored, proposed) && !stored.holds(Kind.ENUM);
  }

  /** Whether stored values stay as they are when their type is widened so. */
  static boolean keepsBytes(Type narrow, Type wide) {
    return narrow.isHeldLike(wide)
        && switch (wide.kind()) {
          case NUMERIC -> printsAsWritten(wide, narrow);
          case CHAR -> narrow.equals(wide);
          case ARRAY -> keepsBytes(narrow.element(), wide.element());
          default -> true;
        };
  }

  private static boolean keepsSpelling(Type narrow, Type wide) {
    if (isExact(wide)) {
      return printsAsWritten(wide, narrow);
    }
    Kind kind = narrow.kind();
    boolean printsPlainly =
        isExact(narrow) || kind.isText() || kind == Kind.UUID || kind == Kind.ENUM;
    return wide.kind().isText() ? printsPlainly : keepsBytes(narrow, wide);
  }

  static boolean isExact(Type type) {
    return type.kind().isInteger() || type.kind() == Kind.NUMERIC;
  }

  private static boolean isKin(Type one, Type other) {
    return one.kind() == other.kind()
        || (isExact(one) && isExact(other))
        || (one.kind().isFloat() && other.kind().isFloat())
        || (one.kind().isText() && other.kind().isText())
        || (one.kind() == Kind.TIMESTAMP && other.kind() == Kind.DATE);
  }

  private static boolean printsAsWritten(Type wide, Type narrow) {
    return scale(wide) == Integer.MAX_VALUE || scale(wide) == scale(narrow);
  }

  private static int limit(Type type) {
    return type.precision() == Type.UNLIMITED ? Integer.MAX_VALUE : type.precision();
  }

  /** Those before the decimal point. */
  private static int digits(Type exact) {
    if (exact.kind().isInteger()) {
      return DIGITS.getOrDefault(exact.kind(), 0);
    }
    return exact.precision() == Type.UNLIMITED ? limit(exact) : exact.precision() - exact.scale();
  }

  private static int scale(Type exact) {
    if (exact.kind().isInteger()) {
      return 0;
    }
    return exact.precision() == Type.UNLIMITED ? limit(exact) : exact.scale();
  }

  private static int longestText(Type type) {
    if (type.kind().isInteger()) {
      return digits(type) + 1;
    }
    return type.kind().isText() ? limit(type) : Integer.MAX_VALUE;
  }
}
