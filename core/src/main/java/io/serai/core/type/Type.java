package io.serai.core.type;

import java.util.List;

/**
 * A PostgreSQL type with its modifiers. Any value of any type may be NULL.
 *
 * @param precision a numeric's digits, a text's length or a time's fractional digits; or {@link
 *     #UNLIMITED}
 * @param scale a numeric's scale if it has a precision, else 0
 * @param enumName an enum's name, else empty
 * @param labels an enum's labels in their order, else empty
 */
public record Type(Kind kind, int precision, int scale, String enumName, List<String> labels) {
  public static final int UNLIMITED = -1;

  public static final Type BOOLEAN = of(Kind.BOOLEAN);
  public static final Type SMALLINT = of(Kind.SMALLINT);
  public static final Type INTEGER = of(Kind.INTEGER);
  public static final Type BIGINT = of(Kind.BIGINT);
  public static final Type NUMERIC = of(Kind.NUMERIC);
  public static final Type REAL = of(Kind.REAL);
  public static final Type DOUBLE = of(Kind.DOUBLE);
  public static final Type TEXT = of(Kind.TEXT);
  public static final Type BYTEA = of(Kind.BYTEA);
  public static final Type DATE = of(Kind.DATE);
  public static final Type TIME = of(Kind.TIME);
  public static final Type TIMESTAMP = of(Kind.TIMESTAMP);
  public static final Type TIMESTAMPTZ = of(Kind.TIMESTAMPTZ);
  public static final Type INTERVAL = of(Kind.INTERVAL);
  public static final Type UUID = of(Kind.UUID);
  public static final Type JSON = of(Kind.JSON);
  public static final Type JSONB = of(Kind.JSONB);

  public Type {
    labels = List.copyOf(labels);
  }

  public static Type of(Kind kind) {
    return of(kind, UNLIMITED);
  }

  public static Type of(Kind kind, int precision) {
    return new Type(kind, precision, 0, "", List.of());
  }

  public static Type numeric(int precision, int scale) {
    return new Type(Kind.NUMERIC, precision, scale, "", List.of());
  }

  public static Type enumeration(String name, List<String> labels) {
    return new Type(Kind.ENUM, UNLIMITED, 0, name, labels);
  }

  public Type withoutModifiers() {
    return precision == UNLIMITED ? this : of(kind);
  }

  /** Whether values can be sorted and compared. */
  public boolean hasOrder() {
    return kind != Kind.JSON;
  }

  /** Whether values that are equal have one representation, as 1.0 and 1.00 have not. */
  public boolean hasOneForm() {
    return switch (kind) {
      case NUMERIC, CHAR -> precision != UNLIMITED;
      case REAL, DOUBLE, INTERVAL, JSONB -> false;
      default -> true;
    };
  }

  /** The type as PostgreSQL's {@code format_type} spells it. */
  @Override
  public String toString() {
    if (kind == Kind.ENUM) {
      return enumName;
    }
    if (precision == UNLIMITED) {
      return kind == Kind.CHAR ? "bpchar" : kind.sqlName();
    }
    return switch (kind) {
      case NUMERIC -> "numeric(" + precision + "," + scale + ")";
      case TIME, TIMESTAMP, TIMESTAMPTZ -> kind.sqlName().replaceFirst(" ", "(" + precision + ") ");
      default -> kind.sqlName() + "(" + precision + ")";
    };
  }
}
