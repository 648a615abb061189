package io.serai.core.type;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A PostgreSQL type with its modifiers. Any value of any type may be NULL.
 *
 * @param precision a numeric's digits, a text's length or a time's fractional digits; or {@link
 *     #UNLIMITED}
 * @param scale a numeric's scale if it has a precision, else 0
 * @param enumName an enum's name, else empty
 * @param labels an enum's labels in their order, or a record's field names; else empty
 * @param members the one type of an array's elements, or those of a record's fields; else empty
 */
public record Type(
    Kind kind, int precision, int scale, String enumName, List<String> labels, List<Type> members) {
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
  public static final Type OID = of(Kind.OID);
  public static final Type NAME = of(Kind.NAME);
  public static final Type BYTE_CHAR = of(Kind.BYTE_CHAR);

  public Type {
    labels = List.copyOf(labels);
    members = List.copyOf(members);
  }

  public static Type of(Kind kind) {
    return of(kind, UNLIMITED);
  }

  public static Type of(Kind kind, int precision) {
    List<Type> members =
        switch (kind) {
          case INT2VECTOR -> List.of(SMALLINT);
          case OIDVECTOR -> List.of(OID);
          default -> List.of();
        };
    return new Type(kind, precision, 0, "", List.of(), members);
  }

  public static Type numeric(int precision, int scale) {
    return new Type(Kind.NUMERIC, precision, scale, "", List.of(), List.of());
  }

  public static Type enumeration(String name, List<String> labels) {
    return new Type(Kind.ENUM, UNLIMITED, 0, name, labels, List.of());
  }

  /** An array of any number of dimensions. So an array of arrays has the type that they have. */
  public static Type arrayOf(Type element) {
    return element.kind == Kind.ARRAY ? element : listOf(element);
  }

  /**
   * An array whose elements may be whole arrays. It holds a function's rows, and SQL never sees it.
   */
  public static Type listOf(Type element) {
    return new Type(Kind.ARRAY, UNLIMITED, 0, "", List.of(), List.of(element));
  }

  public static Type record(List<String> names, List<Type> types) {
    return new Type(Kind.RECORD, UNLIMITED, 0, "", names, types);
  }

  /** The built-in type, or array of one, that has this id in PostgreSQL's catalog; else null. */
  public static @Nullable Type ofOid(long oid) {
    for (Kind kind : Kind.values()) {
      if (kind.standsAlone() && (kind.oid() == oid || kind.arrayOid() == oid)) {
        return kind.oid() == oid ? of(kind) : arrayOf(of(kind));
      }
    }
    return null;
  }

  /** The type's id in PostgreSQL's catalog and protocol. */
  public int oid() {
    return kind == Kind.ARRAY ? element().kind.arrayOid() : kind.oid();
  }

  /** Whether it has an {@link #element}. */
  public boolean isArray() {
    return kind == Kind.ARRAY || kind == Kind.INT2VECTOR || kind == Kind.OIDVECTOR;
  }

  public Type element() {
    return members.get(0);
  }

  /** The type of an array's element, or of a record's field, at an index. */
  public Type member(int index) {
    return members.get(isArray() ? 0 : index);
  }

  /** Whether it is of a kind, or has members of that kind at any depth. */
  public boolean holds(Kind sought) {
    return kind == sought || members.stream().anyMatch(member -> member.holds(sought));
  }

  public Type withoutModifiers() {
    if (kind == Kind.ARRAY) {
      return listOf(element().withoutModifiers());
    }
    return precision == UNLIMITED ? this : of(kind);
  }

  /** What holds its values in a PostgreSQL that lacks this database's enums and object ids. */
  public Type inOtherDatabase() {
    Kind inner = isArray() ? element().kind : kind;
    if (inner != Kind.ENUM && inner != Kind.RECORD && !inner.servesCatalog()) {
      return this;
    }
    return isArray() ? arrayOf(TEXT) : TEXT;
  }

  /** Whether values can be sorted and compared. */
  public boolean hasOrder() {
    return !holds(Kind.JSON);
  }

  /** Whether values that are equal have one representation, as 1.0 and 1.00 have not. */
  public boolean hasOneForm() {
    return switch (kind) {
      case NUMERIC, CHAR -> precision != UNLIMITED;
      case REAL, DOUBLE, INTERVAL, JSONB -> false;
      case ARRAY, RECORD -> members.stream().allMatch(Type::hasOneForm);
      default -> !kind.namesObject();
    };
  }

  /** The type as PostgreSQL's messages name it. */
  public String name() {
    return switch (kind) {
      case ENUM -> enumName;
      case ARRAY -> element().name() + "[]";
      default -> kind.sqlName();
    };
  }

  /** Whether a value that suits both types is the same word and bytes in either. */
  public boolean isHeldLike(Type other) {
    if (isVarcharOrText() && other.isVarcharOrText()) {
      return true;
    }
    return kind == other.kind
        && switch (kind) {
          case ARRAY -> element().isHeldLike(other.element());
          case RECORD -> equals(other);
          default -> true;
        };
  }

  private boolean isVarcharOrText() {
    return kind == Kind.VARCHAR || kind == Kind.TEXT;
  }

  /** A text that differs for any two types, as {@link #toString} does not for records and enums. */
  public String fingerprint() {
    StringBuilder text = new StringBuilder(toString());
    labels.forEach(label -> text.append(" '").append(label.replace("'", "''")).append('\''));
    members.forEach(member -> text.append(" <").append(member.fingerprint()).append('>'));
    return text.toString();
  }

  /** Setting a small query up compares and hashes many types, so these two take the short way. */
  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof Type that
            && kind == that.kind
            && precision == that.precision
            && scale == that.scale
            && enumName.equals(that.enumName)
            && labels.equals(that.labels)
            && members.equals(that.members));
  }

  @Override
  public int hashCode() {
    int hash = (kind.oid() * 31 + precision) * 31 + scale;
    return members.isEmpty() ? hash : hash * 31 + members.hashCode();
  }

  /** The type as PostgreSQL's {@code format_type} spells it. */
  @Override
  public String toString() {
    if (kind == Kind.ENUM) {
      return enumName;
    }
    if (kind == Kind.ARRAY) {
      return element() + "[]";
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
