package io.serai.core.type;

/** A type's precision and scale as the one number of {@code pg_attribute.atttypmod}. */
public final class TypeModifiers {
  private static final int NONE = -1;

  /** PostgreSQL counts a stored value's length word into some modifiers. */
  private static final int LENGTH_WORD = 4;

  private static final int ALL_INTERVAL_FIELDS = 0x7FFF;
  private static final int SCALE_BITS = 11;

  private TypeModifiers() {}

  public static int of(Type type) {
    if (type.isArray()) {
      return of(type.element());
    }
    if (type.precision() == Type.UNLIMITED) {
      return NONE;
    }
    return switch (type.kind()) {
      case NUMERIC ->
          (type.precision() << Short.SIZE | (type.scale() & ((1 << SCALE_BITS) - 1))) + LENGTH_WORD;
      case CHAR, VARCHAR -> type.precision() + LENGTH_WORD;
      case INTERVAL -> ALL_INTERVAL_FIELDS << Short.SIZE | type.precision();
      default -> type.precision();
    };
  }

  /** The type with a modifier, if it is of a kind that takes one. */
  public static Type apply(Type type, int modifier) {
    int size = modifier - LENGTH_WORD;
    int unusedBits = Integer.SIZE - SCALE_BITS;
    return switch (type.kind()) {
      case NUMERIC ->
          size < 0 ? type : Type.numeric(size >> Short.SIZE, size << unusedBits >> unusedBits);
      case CHAR, VARCHAR -> size <= 0 ? type : Type.of(type.kind(), size);
      case TIME, TIMESTAMP, TIMESTAMPTZ, INTERVAL ->
          modifier < 0 ? type : Type.of(type.kind(), (short) modifier);
      default -> type;
    };
  }
}
