package io.serai.sql.function;

import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import java.util.Locale;

/** What a declaration says of a parameter or a result: one type, or a family of types. */
sealed interface Formal {

  /** Whether a value of the type can stand here without a cast. */
  boolean admits(Type type);

  static Formal of(Kind kind) {
    return switch (kind) {
      case ARRAY -> Family.ANYARRAY;
      case RECORD -> Family.RECORD;
      case ENUM -> Family.ENUM;
      default -> new Exact(Type.of(kind));
    };
  }

  /** Reads the name of a {@link Family}, or of a {@link Kind} with or without {@code []}. */
  static Formal parse(String text) {
    String name = text.strip().toUpperCase(Locale.ROOT);
    for (Family family : Family.values()) {
      if (family.name().equals(name)) {
        return family;
      }
    }
    Kind kind = Kind.valueOf(name.replace("[]", ""));
    return name.endsWith("[]") ? new Exact(Type.arrayOf(Type.of(kind))) : of(kind);
  }

  /** One type, with any modifiers. */
  record Exact(Type type) implements Formal {
    @Override
    public boolean admits(Type given) {
      return given.withoutModifiers().equals(type);
    }
  }

  /** PostgreSQL's pseudo-types. {@link Instance} ties the families of one call together. */
  enum Family implements Formal {
    /** Any type, whatever the other arguments are. */
    ANY,
    ANYELEMENT,
    ANYNONARRAY,
    ANYARRAY,
    ENUM,
    ANYCOMPATIBLE,
    ANYCOMPATIBLEARRAY,
    RECORD;

    @Override
    public boolean admits(Type type) {
      return switch (this) {
        case ANY, ANYELEMENT, ANYCOMPATIBLE -> true;
        case ANYNONARRAY -> !type.isArray();
        case ANYARRAY, ANYCOMPATIBLEARRAY -> type.isArray();
        case ENUM -> type.kind() == Kind.ENUM;
        case RECORD -> type.kind() == Kind.RECORD;
      };
    }

    boolean isArray() {
      return this == ANYARRAY || this == ANYCOMPATIBLEARRAY;
    }
  }
}
